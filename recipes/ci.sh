#!/bin/sh
# A check for any CI system. It builds startuplint from a clone, and fails on findings that the baseline lacks.
#
#   STARTUPLINT_CLONE=../startuplint sh ci.sh [flags] [packages]
#
# Run it in the folder of your module. The exit status is startuplint's: 0 clean, 1 findings, 2 error.
set -eu

clone=${STARTUPLINT_CLONE:?set it to the folder of your clone of startuplint}
bin=$(mktemp -d)
trap 'rm -rf "$bin"' EXIT
# Not every shell runs that when a signal ends it.
trap 'exit 129' HUP
trap 'exit 130' INT
trap 'exit 143' TERM

# The linter is built for this machine, whatever platform and flags the project is checked with.
GOOS='' GOARCH='' GOFLAGS='' GOWORK=off GOTMPDIR=$bin go -C "$clone" build -buildvcs=false -o "$bin/" ./cmd/startuplint || exit 2

if [ -e .startuplint-baseline.json ]; then
	set -- -baseline=.startuplint-baseline.json "$@"
fi
"$bin/startuplint" "$@"
