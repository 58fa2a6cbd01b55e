package baseline

import (
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestUpdatesTakeTurns(t *testing.T) {
	const writers = 20
	dir := t.TempDir()
	file := filepath.Join(dir, "base")
	var all sync.WaitGroup
	for i := range writers {
		all.Go(func() {
			assert.NoError(t, Update(file, func(earlier []Entry) []Entry {
				return append(earlier, Entry{Package: fmt.Sprint("p", i), Check: "empty-wait"})
			}))
		})
	}
	all.Wait()
	entries, err := Read(file)
	require.NoError(t, err)
	assert.Len(t, entries, writers)
	left, err := os.ReadDir(dir)
	require.NoError(t, err)
	assert.Len(t, left, 1, "no lock is left")
}
