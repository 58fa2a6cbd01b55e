package standalone

import (
	"go/token"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/tools/go/analysis"

	"github.com/startuplint/startuplint/analyzers/settings"
	"github.com/startuplint/startuplint/internal/checktest"
)

// A cachedModule is a module with a cache of its own. Its package top imports middle, which imports base.
type cachedModule struct {
	t          *testing.T
	dir, cache string
}

func newCachedModule(t *testing.T) cachedModule {
	return cachedModule{t, checktest.Module(t, `
-- base/base.go --
package base
type T struct{ N int }
func Other() int { return 1 }
-- middle/middle.go --
package middle
import "example.com/app/base"
func Get() (t base.T) { println("fix", "print()"); println("limit"); return }
-- top/top.go --
package top
import "example.com/app/middle"
func Top() int { println("facts"); return middle.Get().N }
-- top/tagged.go --
//go:build extra
package top
func Tagged() { println("empty-wait", "tagged") }
`), filepath.Join(t.TempDir(), "cache")}
}

// run returns the names of the packages that were analyzed, and requires the outcome of a run without the cache.
func (m cachedModule) run(args ...string) (analyzed []string) {
	m.t.Helper()
	var mu sync.Mutex
	watched := func(s settings.Settings) []*analysis.Analyzer {
		all := checktest.Suite(s)
		first := all[0].Run
		all[0].Run = func(pass *analysis.Pass) (any, error) {
			mu.Lock()
			defer mu.Unlock()
			analyzed = append(analyzed, pass.Pkg.Name())
			return first(pass)
		}
		return all
	}
	var stdout, stderr strings.Builder
	c := Command{Suite: watched, Stdout: Stream{Writer: &stdout}, Stderr: Stream{Writer: &stderr}, CacheDir: m.cache}
	c.Getenv = func(string) string { return "" }
	status := c.Run(m.t.Context(), append([]string{"-C", m.dir}, args...))
	assert.Equal(m.t, runIn(m.t, m.dir, args...), outcome{status, stdout.String(), stderr.String()})
	return analyzed
}

func (m cachedModule) edit(file, from, to string) {
	file = filepath.Join(m.dir, file)
	before := checktest.Read(m.t, file)
	require.Contains(m.t, before, from)
	checktest.Write(m.t, file, strings.Replace(before, from, to, 1))
}

var allThree = []string{"base", "middle", "top"}

func TestUnchangedPackagesAreNotAnalyzedAgain(t *testing.T) {
	m := newCachedModule(t)
	assert.Equal(t, allThree, m.run())
	for _, flag := range []string{"-format=text", "-format=json", "-format=sarif", "-diff"} {
		assert.Empty(t, m.run(flag), flag)
	}
}

func TestTheMapIsCachedApartFromTheFindings(t *testing.T) {
	m := cachedModule{t, checktest.Module(t, twoPrograms), t.TempDir()}
	m.run()
	assert.Len(t, m.run("map"), 4, "a run for findings keeps only outlines of things")
	for format := range mapFormats {
		assert.Empty(t, m.run("map", "-format="+format), format)
	}
	assert.Empty(t, m.run())
}

func TestAnEditRedoesOnlyWhatCanSeeIt(t *testing.T) {
	m := newCachedModule(t)
	m.run()
	m.edit("top/top.go", ".N", ".N + 1")
	assert.Equal(t, []string{"top"}, m.run(), "its imports' types and facts come from the cache")
	m.edit("base/base.go", "return 1 }", "return 2 }\nfunc helper() {}")
	assert.Equal(t, []string{"base"}, m.run(), "a body, and an unexported function")
	m.edit("base/base.go", "N int", "N, M int")
	assert.Equal(t, allThree, m.run(), "a type that middle passes on")

	m.edit("base/base.go", "N, M int", "M int")
	assert.Equal(t, []string{"base", "middle"}, m.run(), "top no longer type-checks")
	assert.Empty(t, m.run(), "its error is reported again")
}

func TestSettingsAndTagsAreInTheKey(t *testing.T) {
	m := newCachedModule(t)
	m.run()
	assert.Equal(t, []string{"top"}, m.run("-tags=extra"))
	assert.Equal(t, allThree, m.run("-disable=unsynced-read"))
	checktest.Write(t, filepath.Join(m.dir, ".startuplint.yaml"), "exclude: [top]\n")
	assert.Equal(t, allThree, m.run())
}

func TestAFailedAnalysisIsNotCached(t *testing.T) {
	m := newCachedModule(t)
	m.edit("top/top.go", "facts", "panic")
	m.run()
	assert.Equal(t, []string{"top"}, m.run())
}

func TestADamagedFileCountsAsAbsent(t *testing.T) {
	m := newCachedModule(t)
	m.run()
	files, err := filepath.Glob(filepath.Join(m.cache, "*", "*"))
	require.NoError(t, err)
	require.NotEmpty(t, files)
	for i, file := range files {
		content := []byte(checktest.Read(t, file))
		if i%2 == 0 && len(content) > 0 {
			content[len(content)/2]++
			require.NoError(t, os.WriteFile(file, content, 0o644))
		} else {
			require.NoError(t, os.Remove(file))
		}
		m.edit("top/top.go", ".N", ".N + 1")
		m.run()
	}
	assert.Empty(t, m.run(), "the cache has mended")
}

func TestParallelRunsShareACache(t *testing.T) {
	m := newCachedModule(t)
	var runs sync.WaitGroup
	for range 4 {
		runs.Go(func() { m.run() })
	}
	runs.Wait()
	assert.Empty(t, m.run())
}

func TestChoosingTheCache(t *testing.T) {
	m := newCachedModule(t)
	assert.Equal(t, allThree, m.run("-cache=off"))
	assert.NoDirExists(t, m.cache)

	with := func(value string, args ...string) outcome {
		return shell{env: map[string]string{cacheVariable: value}}.run(t, m.dir, args...)
	}
	with(m.cache, "-cache=off")
	assert.NoDirExists(t, m.cache)
	with(m.cache)
	assert.Empty(t, m.run())
	with("off", "-cache=.results")
	assert.DirExists(t, filepath.Join(m.dir, ".results"))
	assert.Equal(t, outcome{Failed, "", "startuplint: STARTUPLINT_CACHE must be \"off\" or an absolute path, not \"no\"\n"}, with("no"))

	m.cache = filepath.Join(m.dir, "go.mod", "cache")
	assert.Contains(t, with(m.cache).stderr, "opening the cache: ")
	assert.Equal(t, allThree, m.run(), "a default folder that cannot be made is done without")
}

// gob passes over such fields in silence, which would make a cached run differ.
func TestSavedResultsHoldOnlyWhatGobKeeps(t *testing.T) {
	var seen []reflect.Type
	var inspect func(reflect.Type)
	inspect = func(typ reflect.Type) {
		if slices.Contains(seen, typ) {
			return
		}
		seen = append(seen, typ)
		switch typ.Kind() {
		case reflect.Func, reflect.Chan, reflect.Interface:
			t.Errorf("a saved result holds a %v", typ)
		case reflect.Pointer, reflect.Slice, reflect.Array, reflect.Map:
			inspect(typ.Elem())
		case reflect.Struct:
			for field := range typ.Fields() {
				assert.True(t, token.IsExported(field.Name), "%v.%s", typ, field.Name)
				inspect(field.Type)
			}
		}
	}
	inspect(reflect.TypeFor[savedResult]())
}
