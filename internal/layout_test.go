// Package internal_test holds the packages' imports to the layout that docs/architecture.md describes.
package internal_test

import (
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/tools/go/packages"
)

const module = "github.com/startuplint/startuplint/"

// layers lists the engine's packages. Each may import only those before it.
var layers = []string{
	"known", "ir", "summary", "world", "replay", "flow", "order", "caches", "managers", "states", "polls", "harm", "repair", "report",
}

// building are the layers that make a world. The others only ask questions of one, and report ties the two together.
var building = []string{"summary", "replay"}

// engineImports maps each package that matches the pattern to the layers that it imports.
func engineImports(t *testing.T, pattern string) map[string][]string {
	loaded, err := packages.Load(&packages.Config{Mode: packages.NeedName | packages.NeedImports}, module+pattern)
	require.NoError(t, err)
	require.NotEmpty(t, loaded)
	imports := map[string][]string{}
	for _, pkg := range loaded {
		name := path.Base(pkg.PkgPath)
		imports[name] = []string{}
		for imported := range pkg.Imports {
			if layer := strings.TrimPrefix(imported, module+"internal/"); slices.Contains(layers, layer) {
				imports[name] = append(imports[name], layer)
			}
		}
	}
	return imports
}

func TestALayerImportsOnlyThoseBeforeIt(t *testing.T) {
	imports := engineImports(t, "internal/...")
	for i, layer := range layers {
		require.Contains(t, imports, layer)
		assert.Subset(t, layers[:i], imports[layer], layer)
		for _, builder := range building {
			if layer != "report" {
				assert.NotContains(t, imports[layer], builder, layer)
			}
		}
	}
}

func TestAnAnalyzerSeesNeitherSummariesNorTheReplay(t *testing.T) {
	for analyzer, imported := range engineImports(t, "analyzers/...") {
		for _, hidden := range append(building, "ir") {
			assert.NotContains(t, imported, hidden, analyzer)
		}
	}
}
