package cache

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestKeysTellTheirPartsApart(t *testing.T) {
	var a, b Key
	a.Add("ab", "c")
	b.Add("a", "bc")
	assert.NotEqual(t, a.Digest(), b.Digest())
}

func TestTrimDropsWhatWasNotUsed(t *testing.T) {
	dir := t.TempDir()
	c, err := Open(dir)
	require.NoError(t, err)
	used, unused := Sum([]byte("used")), Sum([]byte("unused"))
	c.Put(used, []byte("first entry"))
	c.Put(unused, []byte("second entry"))
	kept, _ := c.PutBlob([]byte("first blob"))
	dropped, _ := c.PutBlob([]byte("second blob"))
	files, err := filepath.Glob(filepath.Join(dir, "*", "*"))
	require.NoError(t, err)
	weekAgo := time.Now().AddDate(0, 0, -7)
	for _, file := range files {
		require.NoError(t, os.Chtimes(file, weekAgo, weekAgo))
	}

	c.Get(used)
	c.Keep(kept)
	c.Trim()
	entry, _ := c.Get(used)
	assert.Equal(t, "first entry", string(entry))
	blob, _ := c.Blob(kept)
	assert.Equal(t, "first blob", string(blob))
	_, ok := c.Get(unused)
	assert.False(t, ok)
	_, err = c.Blob(dropped)
	assert.ErrorIs(t, err, ErrLost)
}

func TestContentsLastFromOneRunToTheNext(t *testing.T) {
	c, err := Open(t.TempDir())
	require.NoError(t, err)
	settled, content := Stamp{1}, Sum([]byte("source"))
	first := c.Contents("./...")
	first.Note(settled, content)
	first.Note(Stamp{}, content)
	first.Save()

	got, _ := c.Contents("./...").Lookup(settled)
	assert.Equal(t, content, got)
	_, ok := c.Contents("./...").Lookup(Stamp{})
	assert.False(t, ok)
}
