package drivers

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/startuplint/startuplint/internal/check"
)

// analysistest passes facts in memory, so the analyzers' own test programs say nothing about go vet until run here.
func TestDriversAgreeOnTheTestPrograms(t *testing.T) {
	gopath := t.TempDir()
	require.NoError(t, os.CopyFS(gopath, os.DirFS(filepath.Join(repository, "testdata"))))
	p := project{filepath.Join(gopath, "src"), []string{"GO111MODULE=off", "GOPATH=" + gopath, "GOFLAGS="}}
	args := []string{"-enable=" + strings.Join(check.IDs(), ","), "./informersync/...", "./goroutineorder/...", "./pollinhotpath/..."}
	want := p.standalone(t, args...)
	require.NotEmpty(t, want)
	t.Logf("%d findings", len(want))
	assert.Equal(t, want, p.vet(t, args...))
}
