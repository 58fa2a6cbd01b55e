package standalone

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/startuplint/startuplint/internal/checktest"
)

// accepted returns a module of two packages, with their findings in the file "base".
func accepted(t *testing.T) string {
	dir := checktest.Module(t, twoPackages)
	require.Equal(t, outcome{Clean, "", "startuplint: wrote 2 findings to base\n"}, runIn(t, dir, "-write-baseline=base"))
	return dir
}

func TestBaselineShowsOnlyTheNewBug(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "another checkout")
	require.NoError(t, os.Rename(accepted(t), dir))
	assert.Equal(t, outcome{status: Clean}, runIn(t, dir, "-baseline=base"))

	checktest.Write(t, filepath.Join(dir, "b/b.go"), `package b

func B() { println("early-ready", "b"); println("cache-lag", "opt-in") }
func C() { println("early-ready", "b") }
`)
	assert.Equal(t, outcome{Findings, "b/b.go:4:12: about b (early-ready)\n", ""}, runIn(t, dir, "-baseline=base"))
}

func TestStaleEntriesAreMentioned(t *testing.T) {
	dir := accepted(t)
	for _, partial := range []string{"./b", "-disable=unsynced-read"} {
		assert.Equal(t, outcome{status: Clean}, runIn(t, dir, "-baseline=base", partial), "%s says nothing of a", partial)
	}
	require.NoError(t, os.RemoveAll(filepath.Join(dir, "a")))
	checktest.Write(t, filepath.Join(dir, "b/b.go"), "package b")
	assert.Equal(t, outcome{Clean, "", `startuplint: base: 2 entries no longer match a finding; -write-baseline drops what is stale:
	example.com/app/a/a.go: unsynced-read A
	example.com/app/b/b.go: early-ready B
`}, runIn(t, dir, "-baseline=base"))

	runIn(t, dir, "-write-baseline=base")
	assert.Equal(t, outcome{status: Clean}, runIn(t, dir, "-baseline=base"))
}

func TestPartialRunsAddUp(t *testing.T) {
	dir := accepted(t)
	runIn(t, dir, "-write-baseline=base", "-tags=extra", "./a")
	assert.Contains(t, runIn(t, dir, "-write-baseline=base").stderr, "kept 1 entry")
	assert.Equal(t, outcome{status: Clean}, runIn(t, dir, "-baseline=base", "-tags=extra"))
}

func TestFailedRunLeavesTheBaseline(t *testing.T) {
	dir := accepted(t)
	before := checktest.Read(t, filepath.Join(dir, "base"))
	checktest.Write(t, filepath.Join(dir, "b/b.go"), "package b; func")
	got := runIn(t, dir, "-write-baseline=base")
	assert.Equal(t, Failed, got.status)
	assert.Contains(t, got.stderr, "base was not written")
	assert.Equal(t, before, checktest.Read(t, filepath.Join(dir, "base")))
	assert.NotContains(t, runIn(t, dir, "-baseline=base").stderr, "b.go: early-ready", "a broken package proves nothing stale")
}

func TestUnusableBaseline(t *testing.T) {
	dir := checktest.Module(t, twoPackages)
	assert.Equal(t, Failed, runIn(t, dir, "-baseline=base").status, "missing")
	assert.Equal(t, Failed, runIn(t, dir, "-write-baseline=no/folder/base").status)
	for _, content := range []string{`{"version": 1, "find`, `{"version": 3}`, "package main", strings.Repeat("[", 1000)} {
		checktest.Write(t, filepath.Join(dir, "base"), content)
		for _, flag := range []string{"-baseline=base", "-write-baseline=base"} {
			assert.Equal(t, Failed, runIn(t, dir, flag).status, "%s on %s", flag, content)
			assert.Equal(t, content, checktest.Read(t, filepath.Join(dir, "base")))
		}
	}
}

func TestANewUseIsShownWithItsOwnHarm(t *testing.T) {
	dir := checktest.Module(t, groupedUses)
	runIn(t, dir, "-write-baseline=base")
	assert.Equal(t, outcome{status: Clean}, runIn(t, dir, "-baseline=base", "-severity=note"))

	file := filepath.Join(dir, "main.go")
	before := checktest.Read(t, file)
	addUse := func(use string) {
		checktest.Write(t, file, strings.Replace(before, `"anchor `, `"`+use+`", "anchor `, 1))
	}
	addUse("error lib/lib.go:6 Idle pods")
	assert.Equal(t, outcome{Findings, "main.go:6:2: Idle loses pods (unsynced-read)\n", ""}, runIn(t, dir, "-baseline=base"))
	addUse("note lib/lib.go:6 Idle pods")
	assert.Equal(t, outcome{Clean, "", "startuplint: 1 note is hidden; -severity=note shows notes\n"}, runIn(t, dir, "-baseline=base"))
}

func TestFormat1AcrossPackages(t *testing.T) {
	const entry = `{"package":"example.com/app/lib","file":"lib.go","function":"Get","check":"unsynced-read","subject":"pods","code":""}`
	dir := checktest.Module(t, `
-- lib/lib.go --
package lib
func Get() { println("cache", "pods", "unknown lib/lib.go:2 Get") }
-- main.go --
package main
import _ "example.com/app/lib"
func main() {
	println("unsynced-read", "pods", "note lib/lib.go:2 Get pods", "anchor lib/lib.go:2 Get pods")
	println("cache", "pods", "early lib/lib.go:2 Get")
}
-- base --
{"version": 1, "findings": [`+entry+`]}
`)
	for _, packages := range []string{".", "./lib", "./..."} {
		got := runIn(t, dir, "-baseline=base", packages)
		assert.Equal(t, Clean, got.status, packages)
		assert.NotRegexp(t, "stale|hidden", got.stderr, packages)
	}
	runIn(t, dir, "-write-baseline=base", "./lib")
	assert.Contains(t, checktest.Read(t, filepath.Join(dir, "base")), entry, "a run that cannot judge the entry keeps it")
	runIn(t, dir, "-write-baseline=base")
	assert.NotContains(t, checktest.Read(t, filepath.Join(dir, "base")), entry)
	assert.Equal(t, outcome{status: Clean}, runIn(t, dir, "-baseline=base", "-severity=note"))
}

func TestUsesOfOtherPlatformsAreKept(t *testing.T) {
	const finding = `package a; func A() { println("unsynced-read", "pods", "error a.go:9 Get pods"%s) }`
	dir := checktest.Module(t, "-- extra.go --\n//go:build extra\npackage a\n")
	with := func(use string) { checktest.Write(t, filepath.Join(dir, "a.go"), fmt.Sprintf(finding, use)) }
	with(`, "error extra.go:9 Extra pods"`)
	runIn(t, dir, "-write-baseline=base", "-tags=extra")
	with("")
	runIn(t, dir, "-write-baseline=base")
	assert.Equal(t, outcome{status: Clean}, runIn(t, dir, "-baseline=base"))
	with(`, "error extra.go:9 Extra pods"`)
	assert.Equal(t, outcome{status: Clean}, runIn(t, dir, "-baseline=base", "-tags=extra"))
}

func TestSettingsNameTheBaseline(t *testing.T) {
	dir := checktest.Module(t, twoPackages+"-- .startuplint.yaml --\nbaseline: base\n")
	assert.Contains(t, runIn(t, dir).stderr, "create it with -write-baseline")
	assert.Equal(t, Clean, runIn(t, dir, "map").status)
	runIn(t, dir, "-write-baseline=base")
	runIn(t, dir, "-write-baseline=other", "./a")
	assert.Equal(t, outcome{status: Clean}, runIn(t, dir))
	assert.Equal(t, outcome{status: Clean}, runIn(t, dir, "-baseline="), "as the Action passes it")
	assert.Equal(t, outcome{status: Clean}, runIn(t, filepath.Join(dir, "b")))
	assert.Equal(t, inB, runIn(t, dir, "-baseline=other").stdout)
	assert.Equal(t, inA+inB, runIn(t, dir, "-no-baseline").stdout)
}

func TestRunsAtOnceShareABaseline(t *testing.T) {
	dir := checktest.Module(t, twoPackages)
	var runs sync.WaitGroup
	for _, pattern := range []string{"./a", "./b"} {
		runs.Go(func() { assert.Equal(t, Clean, runIn(t, dir, "-write-baseline=base", pattern).status) })
	}
	runs.Wait()
	assert.Equal(t, outcome{status: Clean}, runIn(t, dir, "-baseline=base"))
}
