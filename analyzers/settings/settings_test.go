package settings

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestExcludes(t *testing.T) {
	for _, c := range []struct {
		pattern, file string
		want          bool
	}{
		{"old", "old/deep/a.go", true},
		{"./old/", "old/a.go", true},
		{"/old", "old/a.go", true},
		{"old", "older/a.go", false},
		{"old", "pkg/old/a.go", false},
		{"**/old", "pkg/old/a.go", true},
		{"*_mock.go", "a_mock.go", true},
		{"*_mock.go", "pkg/a_mock.go", false},
		{"**/*_mock.go", "pkg/a_mock.go", true},
		{"cmd/{a,b}", "cmd/b/main.go", true},
		{"*", "../beside/a.go", false},
		{"../beside", "../beside/a.go", true},
	} {
		root := filepath.Join(t.TempDir(), "a [b] é")
		s := Settings{Root: root, Exclude: []string{c.pattern}}
		assert.Equal(t, c.want, s.Excludes(filepath.Join(root, c.file)), "%s on %s", c.pattern, c.file)
	}
}

func TestExcludesThroughLink(t *testing.T) {
	root, link := t.TempDir(), filepath.Join(t.TempDir(), "link")
	require.NoError(t, os.Symlink(root, link))
	require.NoError(t, os.WriteFile(filepath.Join(root, "a.go"), nil, 0o644))
	assert.True(t, Settings{Root: link, Exclude: []string{"a.go"}}.Excludes(filepath.Join(root, "a.go")))
}
