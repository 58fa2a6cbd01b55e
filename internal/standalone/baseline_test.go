package standalone

import (
	"os"
	"path/filepath"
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
	for _, content := range []string{`{"version": 1, "find`, `{"version": 2}`, "package main"} {
		checktest.Write(t, filepath.Join(dir, "base"), content)
		for _, flag := range []string{"-baseline=base", "-write-baseline=base"} {
			assert.Equal(t, Failed, runIn(t, dir, flag).status, "%s on %s", flag, content)
			assert.Equal(t, content, checktest.Read(t, filepath.Join(dir, "base")))
		}
	}
}
