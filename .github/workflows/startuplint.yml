# Runs the action on startuplint's own source. docs/ci.md shows the same for another repository.
name: startuplint
on:
  pull_request:
  push:
    branches: [main]
permissions:
  contents: read
jobs:
  startuplint:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-go@v6
        with:
          go-version-file: go.mod
      - uses: ./
        with:
          # These settings leave out the examples that are wrong on purpose.
          args: -config=.ci/startuplint.yaml
