//go:build unix

package atomicfile

import (
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/startuplint/startuplint/internal/checktest"
)

func TestOwnerIsKept(t *testing.T) {
	if os.Geteuid() != 0 {
		t.Skip("only root can give a file away")
	}
	const owner, group, colleague = 1234, 5678, 4321
	for name, writer := range map[string]int{"root": 0, "a user who cannot give files away": colleague} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			file := filepath.Join(dir, "file")
			checktest.Write(t, file, "the first content")
			require.NoError(t, os.Chown(file, owner, group))
			for _, shared := range []string{filepath.Dir(dir), dir, file} {
				require.NoError(t, os.Chmod(shared, 0o777))
			}
			require.NoError(t, syscall.Seteuid(writer))
			err := Write(file, []byte("second"))
			require.NoError(t, syscall.Seteuid(0))
			require.NoError(t, err)

			var stat syscall.Stat_t
			require.NoError(t, syscall.Stat(file, &stat))
			assert.Equal(t, [2]uint32{owner, group}, [2]uint32{stat.Uid, stat.Gid})
			assert.Equal(t, "second", checktest.Read(t, file))
			left, err := os.ReadDir(dir)
			require.NoError(t, err)
			assert.Len(t, left, 1, "no temporary file is left")
		})
	}
}
