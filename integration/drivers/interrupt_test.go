//go:build unix

package drivers

import (
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/startuplint/startuplint/internal/checktest"
)

func TestAnInterruptLeavesNoTemporaryFiles(t *testing.T) {
	dir := checktest.Module(t, "-- app.go --\npackage app\nimport \"C\"\nvar N C.int\n")
	// This compiler makes a temporary file, and then does what Ctrl-C does to the processes of a terminal.
	compiler := filepath.Join(t.TempDir(), "cc")
	require.NoError(t, os.WriteFile(compiler, []byte("#!/bin/sh\nmktemp\nkill -TERM 0\n"), 0o755))
	for name, line := range map[string][]string{
		"the command": {startuplint(t)},
		"ci.sh":       {"sh", filepath.Join(repository, "recipes", "ci.sh")},
	} {
		temporary := t.TempDir()
		cmd := exec.CommandContext(t.Context(), line[0], line[1:]...)
		cmd.Dir, cmd.SysProcAttr = dir, &syscall.SysProcAttr{Setpgid: true}
		cmd.Env = append(cmd.Environ(), "CGO_ENABLED=1", "CC="+compiler, "TMPDIR="+temporary, "STARTUPLINT_CLONE="+repository)
		out, err := cmd.CombinedOutput()
		assert.Regexp(t, "signal: terminated|exit status 143", err, "%s: %s", name, out)
		left, err := os.ReadDir(temporary)
		require.NoError(t, err)
		assert.Empty(t, left, name)
	}
}
