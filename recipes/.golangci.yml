# Merge this into your .golangci.yml, and run ./custom-gcl in place of golangci-lint.
version: "2"
linters:
  enable:
    - startuplint
  settings:
    custom:
      startuplint:
        type: module
        description: Finds code that uses something before it is ready, or waits for it in the wrong place.
        # Optional: the keys of .startuplint.yaml, which is read as well.
        settings:
          enable: []
issues:
  # By default golangci-lint shows only some of the issues that share a line, a text or a linter.
  uniq-by-line: false
  max-same-issues: 0
  max-issues-per-linter: 0
