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
          packages: ./...
