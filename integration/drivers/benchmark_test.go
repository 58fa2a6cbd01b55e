//go:build unix

package drivers

import (
	"path/filepath"
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/startuplint/startuplint/internal/checktest"
)

func TestBenchmarkCommand(t *testing.T) {
	benchmark := binary(".", "./benchmark")(t)
	p := project{dir: checktest.Module(t, "-- a.go --\npackage a\n\n//startuplint:ignore\nfunc F() {}\n")}
	got := p.run(t, benchmark, "-C=.", "-bin="+filepath.Dir(startuplint(t)), "-tools=standalone,list,floor,vettool,vet")
	require.Zero(t, got.status, got.stderr)
	for _, state := range []string{"cold", "warm", "same", "edit"} {
		for tool, status := range map[string]string{"standalone": "1", "list": "0", "floor": "0", "vettool": "1", "vet": "0"} {
			assert.Regexp(t, `\| `+tool+` \| `+state+` \|.* [1-9]\d* MB \| `+status, got.stdout)
		}
	}
	for _, ratio := range []string{"list | same", "vet | edit", "vet | cold", "floor | cold"} {
		assert.Regexp(t, regexp.QuoteMeta(ratio)+`( \| \d+\.\d+×){3}`, got.stdout)
	}
	left, err := filepath.Glob(filepath.Join(p.dir, "*.go"))
	require.NoError(t, err)
	assert.Len(t, left, 1, "the edit is undone")
}
