package drivers

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/startuplint/startuplint/internal/checktest"
)

// The tests of layouts, settings and recipes share one small bug that needs no library: a getter that polls, where
// the poll lies in another package.
const (
	pausePackage = `package pause

import "time"

func Until(done func() bool) {
	for !done() {
		time.Sleep(time.Second)
	}
}
`
	poolPackage = `package pool

import "sync"

import "example.com/app/pause"

type Pool struct{ mu sync.Mutex; up bool }

func (p *Pool) Open() { p.mu.Lock(); p.up = true; p.mu.Unlock() }

func (p *Pool) Size() int {
	// Every call waits anew.
	up := func() bool { p.mu.Lock(); defer p.mu.Unlock(); return p.up }
	pause.Until(up)
	return 1
}
`
	goMod = "module example.com/app\n\ngo 1.24\n"
)

func poolProject(t *testing.T) project {
	return project{dir: checktest.Module(t, "-- pause/pause.go --\n"+pausePackage+"-- pool/pool.go --\n"+poolPackage)}
}

// editPool rewrites the pool's source, replacing each old text with the new one after it.
func (p project) editPool(t *testing.T, oldAndNew ...string) {
	file := filepath.Join(p.dir, "pool", "pool.go")
	checktest.Write(t, file, strings.NewReplacer(oldAndNew...).Replace(checktest.Read(t, file)))
}

// bothDrivers requires the one bug at a place, standalone and under go vet.
func (p project) bothDrivers(t *testing.T, place string, args ...string) {
	t.Helper()
	found := p.standalone(t, args...)
	require.Len(t, found, 1)
	assert.Equal(t, "poll-in-getter", found[0].check())
	assert.Contains(t, found[0].Place, place)
	assert.Equal(t, found, p.vet(t, args...))
}

const bugPlace = "pool/pool.go:14:"

func TestPathWithSpacesAndAccents(t *testing.T) {
	p := project{dir: filepath.Join(t.TempDir(), "mes données [1]")}
	require.NoError(t, os.Rename(poolProject(t).dir, p.dir))
	p.bothDrivers(t, bugPlace, "./...")
}

func TestCRLF(t *testing.T) {
	p := poolProject(t)
	p.editPool(t, "\n", "\r\n")
	p.bothDrivers(t, bugPlace, "./...")
	p.editPool(t, "Until(up)", "Until(up) //startuplint:ignore poll-in-getter why")
	assert.Empty(t, p.standalone(t))
}

func TestGenerics(t *testing.T) {
	p := poolProject(t)
	p.editPool(t, "type Pool", "type Pool[T any]", "*Pool", "*Pool[T]")
	p.bothDrivers(t, bugPlace, "./...")
}

func TestBuildTags(t *testing.T) {
	p := poolProject(t)
	p.editPool(t, "package pool\n\nimport \"sync\"\n\n", "//go:build extra\n\npackage pool\nimport \"sync\"\n")
	assert.Empty(t, p.standalone(t))
	p.bothDrivers(t, bugPlace, "-tags=extra", "./...")
}

func TestWindows(t *testing.T) {
	p := poolProject(t)
	require.NoError(t, os.Rename(filepath.Join(p.dir, "pool/pool.go"), filepath.Join(p.dir, "pool/pool_windows.go")))
	p.env = []string{"GOOS=linux"}
	assert.Empty(t, p.standalone(t))
	p.env = []string{"GOOS=windows"}
	p.bothDrivers(t, "pool/pool_windows.go:14:", "./...")
}

func TestCgo(t *testing.T) {
	p := poolProject(t)
	p.env = []string{"CGO_ENABLED=1"}
	p.editPool(t, "\nimport \"sync\"\n\n", "// static int one(void) { return 1; }\nimport \"C\"\nimport \"sync\"\n",
		"p.mu.Lock(); ", "p.mu.Lock(); C.one(); ")
	p.bothDrivers(t, bugPlace, "./...")
	assert.Equal(t, withoutTraces(p.standalone(t)), p.golangci(t, "./..."))

	p.editPool(t, "Until(up)", "Until(up) //startuplint:ignore poll-in-getter why")
	assert.Empty(t, p.standalone(t))
}

func TestVendoredPackageWhenNamed(t *testing.T) {
	p := project{dir: checktest.Folder(t, `
-- go.mod --
module example.com/user
go 1.24
require example.com/app v1.0.0
-- user.go --
package user
import _ "example.com/app/pool"
-- vendor/modules.txt --
# example.com/app v1.0.0
## explicit; go 1.24
example.com/app/pause
example.com/app/pool
-- vendor/example.com/app/pause/pause.go --
`+pausePackage+"-- vendor/example.com/app/pool/pool.go --\n"+poolPackage)}
	assert.Empty(t, p.standalone(t))
	p.bothDrivers(t, "vendor/example.com/app/"+bugPlace, "example.com/app/pool")
}

func twoModules(t *testing.T, more string) project {
	return project{dir: checktest.Folder(t, "-- lib/go.mod --\n"+goMod+"-- lib/pause/pause.go --\n"+pausePackage+
		"-- svc/pool/pool.go --\n"+poolPackage+more)}
}

func TestWorkspace(t *testing.T) {
	p := twoModules(t, "-- svc/go.mod --\nmodule example.com/svc\ngo 1.24\n-- go.work --\ngo 1.24\nuse ./lib\nuse ./svc\n")
	p.env = []string{"GOWORK="}
	p.bothDrivers(t, "svc/"+bugPlace, "work")

	checktest.Write(t, filepath.Join(p.dir, "svc", ".startuplint.yaml"), "disable: [poll-in-getter]")
	assert.Empty(t, p.standalone(t, "work"), "a member's own settings")
	assert.Empty(t, p.vet(t, "work"), "a member's own settings")
}

func TestReplacedModule(t *testing.T) {
	p := twoModules(t, `-- svc/go.mod --
module example.com/svc
go 1.24
require example.com/app v0.0.0
replace example.com/app => ../lib
`)
	p.dir = filepath.Join(p.dir, "svc")
	p.bothDrivers(t, bugPlace, "./...")
}

// The type checker accepts a use of a declaration whose type is missing, so only the analysis meets it.
func TestAMissingTypeIsNamedAndSparesTheRest(t *testing.T) {
	p := poolProject(t)
	checktest.Write(t, filepath.Join(p.dir, "flows", "flows.go"),
		"package flows\nimport \"example.com/app/gone\"\nfunc Last() gone.Flow { panic(0) }\n")
	checktest.Write(t, filepath.Join(p.dir, "user", "user.go"),
		"package user\nimport \"example.com/app/flows\"\nfunc Size() int { return flows.Last().Size() }\n")
	got := p.run(t, startuplint(t), "./...")
	assert.Equal(t, 2, got.status)
	assert.Contains(t, got.stdout, bugPlace)
	assert.Contains(t, got.stderr, "some of its types are missing, because example.com/app/flows does not load")
	assert.NotContains(t, got.stderr, "internal error")
}
