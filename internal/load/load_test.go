package load

import (
	"path/filepath"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/startuplint/startuplint/internal/checktest"
)

type recorder struct {
	mu      sync.Mutex
	visited []string
}

func (r *recorder) Visit(u *Unit) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.visited = append(r.visited, u.Path)
	return nil
}

func (*recorder) Done(*Package) {}

// walk returns the packages that were visited, in order, and fails on any error.
func walk(t *testing.T, dir, pattern string) (*Graph, []string) {
	t.Helper()
	g, err := List(t.Context(), Config{Dir: dir, Patterns: []string{pattern}})
	require.NoError(t, err)
	var r recorder
	require.NoError(t, g.Walk(t.Context(), &r))
	for _, p := range g.Packages {
		assert.Empty(t, p.Errors, p.Path)
		assert.Nil(t, p.types, "%s is still held", p.Path)
	}
	return g, r.visited
}

const vendoredSDK = `
-- go.mod --
module example.com/app
go 1.24
require example.com/sdk v1.0.0
-- vendor/modules.txt --
# example.com/sdk v1.0.0
## explicit; go 1.24
example.com/sdk
`

func TestBodiesAreReadOnlyWhereUsed(t *testing.T) {
	dir := checktest.Folder(t, vendoredSDK+`
-- vendor/example.com/sdk/sdk.go --
package sdk
import "strings"
func Call() { strings.NoSuchFunction() }
-- lib/lib.go --
package lib
import "example.com/sdk"
func Run() { sdk.Call() }
-- main.go --
package main
import "example.com/app/lib"
func main() { lib.Run() }
`)
	t.Setenv("GOCACHE", t.TempDir())
	_, visited := walk(t, dir, ".")
	assert.Equal(t, []string{"example.com/app/lib", "example.com/app"}, visited)
}

func TestCgoRunsOnlyWhereNeeded(t *testing.T) {
	t.Setenv("CGO_ENABLED", "1")
	dir := checktest.Folder(t, vendoredSDK+`
-- vendor/example.com/sdk/sdk.go --
package sdk
// #include "no such header.h"
import "C"
type Handle struct{ raw *C.thing }
func Code() int { return int(C.code()) }
-- app.go --
package app
import "example.com/sdk"
var _ = int(sdk.Code())
`)
	_, visited := walk(t, dir, ".")
	assert.Equal(t, []string{"example.com/app"}, visited)

	checktest.Write(t, filepath.Join(dir, "vendor/example.com/sdk/sdk.go"), `package sdk
import "C"
func Code() C.int { return 1 }
`)
	g, _ := walk(t, dir, ".")
	sdk := g.Packages[len(g.Packages)-1].imports["example.com/sdk"]
	assert.False(t, sdk.fakeC, "a C type in the API would leave the importer's expressions without a type")
}
