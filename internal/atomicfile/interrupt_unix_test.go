//go:build unix

package atomicfile

import (
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/startuplint/startuplint/internal/checktest"
)

func TestAnInterruptLeavesNeitherLockNorDraft(t *testing.T) {
	if file := os.Getenv("INTERRUPT_UPDATE_OF"); file != "" {
		err := Update(file, func() ([]byte, error) {
			delivered := make(chan os.Signal, 1)
			signal.Notify(delivered, syscall.SIGTERM)
			defer signal.Stop(delivered)
			require.NoError(t, syscall.Kill(os.Getpid(), syscall.SIGTERM))
			<-delivered
			return []byte("whole"), nil
		})
		t.Fatal("went on after the signal: ", err)
	}
	file := filepath.Join(t.TempDir(), "file")
	child := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
	child.Env = append(child.Environ(), "INTERRUPT_UPDATE_OF="+file)
	assert.EqualError(t, child.Run(), "signal: terminated")
	assert.Equal(t, "whole", checktest.Read(t, file))
	left, err := os.ReadDir(filepath.Dir(file))
	require.NoError(t, err)
	assert.Len(t, left, 1)
}
