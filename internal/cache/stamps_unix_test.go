//go:build unix

package cache

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestStampSeesAnEditThatKeepsSizeAndTime(t *testing.T) {
	files := []string{filepath.Join(t.TempDir(), "a.go")}
	later, yesterday := time.Now().Add(time.Hour), time.Now().AddDate(0, 0, -1)
	write := func(content string) Stamp {
		require.NoError(t, os.WriteFile(files[0], []byte(content), 0o644))
		require.NoError(t, os.Chtimes(files[0], yesterday, yesterday))
		return stampAt(later, files)
	}
	assert.Zero(t, stampAt(later, files), "a missing file")
	before := write("first")
	assert.NotZero(t, before)
	assert.Equal(t, before, stampAt(later, files))

	s, err := statusOf(files[0])
	require.NoError(t, err)
	assert.Zero(t, stampAt(s.changed.Add(settling/2), files), "a file that has only just changed")
	assert.Eventually(t, func() bool { return write("other") != before }, time.Minute, time.Millisecond)
}
