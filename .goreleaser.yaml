# `make dist` builds these archives, and .github/workflows/release.yml publishes them.
version: 2
project_name: startuplint

builds:
  - main: ./cmd/startuplint
    env: [CGO_ENABLED=0]
    # With -buildvcs the go command takes the version from the tag, whatever GOFLAGS says.
    flags: [-trimpath, -buildvcs=true]
    ldflags: [-s -w]
    mod_timestamp: "{{ .CommitTimestamp }}"
    targets: [linux_amd64, linux_arm64, darwin_amd64, darwin_arm64, windows_amd64, windows_arm64]

archives:
  - formats: [tar.gz]
    format_overrides:
      - goos: windows
        formats: [zip]
    files: [README.md, docs/*, recipes/*]

checksum:
  name_template: checksums.txt
