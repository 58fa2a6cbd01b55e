# Copy this to the root of your repository. `golangci-lint custom` then builds ./custom-gcl, with startuplint in it.
version: v2.15.0
plugins:
  - module: github.com/startuplint/startuplint
    import: github.com/startuplint/startuplint/plugin
    path: ../startuplint # your clone of startuplint
