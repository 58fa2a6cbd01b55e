//go:build unix

package interrupt

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestSignalEndsTheProcessAfterTheWork(t *testing.T) {
	if os.Getenv("BE_INTERRUPTED") != "" {
		err := Postpone(t.Context(), func(ctx context.Context) error {
			require.NoError(t, syscall.Kill(os.Getpid(), syscall.SIGTERM))
			<-ctx.Done()
			fmt.Print("cleaned up")
			return nil
		})
		t.Fatal("went on after the signal: ", err)
	}
	child := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
	child.Env = append(child.Environ(), "BE_INTERRUPTED=1")
	out, err := child.Output()
	assert.Equal(t, "cleaned up", string(out))
	assert.EqualError(t, err, "signal: terminated")
}

func TestUndisturbedWorkReturnsItsError(t *testing.T) {
	failure := errors.New("disk full")
	assert.Equal(t, failure, Postpone(t.Context(), func(context.Context) error { return failure }))
}
