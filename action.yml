name: startuplint
description: Find Go code that uses something before it is ready, or waits for it in the wrong place.

inputs:
  working-directory:
    description: The folder to run in. The other paths are relative to it.
    default: .
  packages:
    description: Package patterns, separated by spaces.
    default: ./...
  all-modules:
    description: Whether a pattern such as ./... goes on into nested modules.
    default: "true"
  baseline:
    description: A baseline file. Only the findings that it lacks are reported.
    default: ""
  sarif-file:
    description: Write SARIF to this file, for code scanning, in place of annotations.
    default: ""
  summary:
    description: Whether to put the diagram of each finding into the job's summary. That takes a second run.
    default: "false"
  args:
    description: Further flags, separated by spaces, such as -tags=e2e.
    default: ""

runs:
  using: composite
  steps:
    # Inputs reach the script as variables, so that none of their text is run as shell code.
    - shell: bash
      env:
        DIRECTORY: ${{ inputs.working-directory }}
        PACKAGES: ${{ inputs.packages }}
        ALL_MODULES: ${{ inputs.all-modules }}
        BASELINE: ${{ inputs.baseline }}
        SARIF_FILE: ${{ inputs.sarif-file }}
        SUMMARY: ${{ inputs.summary }}
        ARGS: ${{ inputs.args }}
      run: |
        # The project's Go may be older than the linter needs.
        GOOS='' GOARCH='' GOFLAGS='' GOWORK=off GOTOOLCHAIN=auto \
          go -C "$GITHUB_ACTION_PATH" build -buildvcs=false -o "$RUNNER_TEMP/startuplint-bin/" ./cmd/startuplint
        cd "$DIRECTORY"
        format=github
        if [ -n "$SARIF_FILE" ]; then
          format=sarif
          exec >"$SARIF_FILE"
        fi
        set -o noglob
        lint() {
          # shellcheck disable=SC2086 # ARGS and PACKAGES are lists of words.
          "$RUNNER_TEMP/startuplint-bin/startuplint" -format="$format" -baseline="$BASELINE" \
            -all-modules="$ALL_MODULES" $ARGS "$@" $PACKAGES
        }
        status=0
        lint || status=$?
        if [ "$SUMMARY" = true ] && [ "$status" -ne 0 ]; then
          # The first run has said what there is to say, and has decided the status.
          lint -format=markdown >>"$GITHUB_STEP_SUMMARY" 2>/dev/null || true
        fi
        exit "$status"
