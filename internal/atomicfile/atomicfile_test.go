package atomicfile

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/startuplint/startuplint/internal/checktest"
)

func TestWrite(t *testing.T) {
	dir := t.TempDir()
	file, link := filepath.Join(dir, "file"), filepath.Join(dir, "link")
	mode := func() os.FileMode {
		info, err := os.Stat(file)
		require.NoError(t, err)
		return info.Mode()
	}
	require.NoError(t, Write(file, []byte("first")))
	assert.Equal(t, os.FileMode(0o644), mode())

	require.NoError(t, os.Chmod(file, 0o660))
	require.NoError(t, os.Symlink(file, link))
	require.NoError(t, Write(link, []byte("second")))
	assert.Equal(t, "second", checktest.Read(t, file))
	assert.Equal(t, os.FileMode(0o660), mode())

	assert.ErrorContains(t, Write(dir, nil), "not a regular file")
	left, err := os.ReadDir(dir)
	require.NoError(t, err)
	assert.Len(t, left, 2, "no temporary file is left")
}
