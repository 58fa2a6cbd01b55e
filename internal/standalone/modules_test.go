package standalone

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/startuplint/startuplint/internal/checktest"
)

const nestedModules = `
-- api/go.mod --
module example.com/api
go 1.24
-- api/api.go --
package api
func F() { println("empty-wait", "api") }
-- api/deep/go.mod --
module example.com/deep
go 1.24
-- api/deep/sub/sub.go --
package sub
func F() { println("empty-wait", "deep") }
-- tools/go.mod --
module example.com/tools
go 1.24
-- tools/tools.go --
//go:build tools
package tools
-- site/go.mod --
module no.go/files
-- testdata/go.mod --
module example.com/fixture
-- testdata/fixture.go --
package fixture
`

const (
	rootPackage = "-- app.go --\npackage app\nfunc F() { println(\"empty-wait\", \"root\") }\n"
	inNested    = "api/api.go:2:12: about api (empty-wait)\napi/deep/sub/sub.go:2:12: about deep (empty-wait)\n"
	inRoot      = "app.go:2:12: about root (empty-wait)\n"
)

func TestNestedModulesAreNamedOrTakenIn(t *testing.T) {
	dir := checktest.Module(t, rootPackage+nestedModules)
	assert.Equal(t, outcome{
		Findings, inRoot, "startuplint: left out 3 nested modules, which -all-modules takes in: api, api/deep, tools\n",
	}, runIn(t, dir))
	assert.Equal(t, outcome{Findings, inRoot, ""}, runIn(t, dir, "."))
	assert.Equal(t, outcome{Findings, inNested + inRoot, ""}, runIn(t, dir, "-all-modules"))
	assert.Equal(t, outcome{Findings, inNested, ""}, runIn(t, dir, "-all-modules", "./api/..."))

	checktest.Write(t, filepath.Join(dir, ".startuplint.yaml"), "exclude: [api, tools]\n")
	assert.Equal(t, outcome{Findings, inRoot, ""}, runIn(t, dir))
}

func TestAllModulesUnderAnyRoot(t *testing.T) {
	for name, root := range map[string]string{
		"no module":                    "",
		"a module without packages":    "-- go.mod --\nmodule example.com/app\ngo 1.24\n",
		"a workspace that omits some":  "-- go.work --\ngo 1.24\nuse ./api\n",
		"a workspace with a root, too": "-- go.work --\ngo 1.24\nuse (\n.\n./api\n)\n-- go.mod --\nmodule example.com/app\ngo 1.24\n",
	} {
		assert.Equal(t, outcome{Findings, inNested, ""}, runIn(t, checktest.Folder(t, root+nestedModules), "-all-modules"), name)
	}
	assert.Contains(t, runIn(t, checktest.Folder(t, nestedModules)).stderr, "-all-modules checks the modules below it")
}

func TestABrokenNestedModuleSparesTheRest(t *testing.T) {
	dir := checktest.Module(t, rootPackage+nestedModules)
	checktest.Write(t, filepath.Join(dir, "tools", "go.mod"), "modul\n")
	got := runIn(t, dir, "-all-modules")
	assert.Equal(t, outcome{Failed, inNested + inRoot, got.stderr}, got)
	assert.Contains(t, got.stderr, "tools was not analyzed:")
}

func TestOverlayInGOFLAGS(t *testing.T) {
	dir := checktest.Module(t, rootPackage+`
-- gone.go --
package app
func Gone() { println("empty-wait", "gone") }
-- _drafts/app.go --
package app
func F() { println("empty-wait", "replaced") }
-- _drafts/new.go --
package extra
func F() { println("empty-wait", "added") }
-- _drafts/an overlay.json --
{"Replace": {"app.go": "_drafts/app.go", "extra/new.go": "_drafts/new.go", "gone.go": ""}}
`)
	cached := "-cache=" + t.TempDir()
	require.Contains(t, runIn(t, dir, cached).stdout, inRoot)
	t.Setenv("GOFLAGS", os.Getenv("GOFLAGS")+" '-overlay=_drafts/an overlay.json'")
	want := "app.go:2:12: about replaced (empty-wait)\nextra/new.go:2:12: about added (empty-wait)\n"
	assert.Equal(t, outcome{Findings, want, ""}, runIn(t, dir, cached))
}
