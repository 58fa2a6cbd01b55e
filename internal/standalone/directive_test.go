package standalone

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/startuplint/startuplint/internal/checktest"
)

// withDirective returns a module of the archive in which the mark, and no other, has become a directive.
func withDirective(t *testing.T, archive, mark, id string) string {
	return checktest.Module(t, strings.Replace(archive, "// "+mark+"\n", "//startuplint:ignore "+id+" it is safe\n", 1))
}

// Main's finding has uses two packages below it.
const groupedUses = `
-- lib/lib.go --
package lib
type Lister interface{ List() }
func Prune(pods Lister) { pods.List() } // prune
func Count(pods Lister) { pods.List() } // count
func Log(jobs Lister) { jobs.List() } // log
func Idle() {} // idle
-- between/between.go --
package between
import _ "example.com/app/lib"
-- main.go --
package main
import _ "example.com/app/between"
func start() {} // anchor
func main() {
	// finding
	println("unsynced-read", "pods", "error lib/lib.go:3 Prune pods", "error lib/lib.go:4 Count pods", "note lib/lib.go:5 Log jobs", "anchor main.go:3 start pods")
}
`

func TestDirectivesOnUsesAndAnchors(t *testing.T) {
	const whole = "main.go:6:2: about pods (unsynced-read)\n"
	for mark, want := range map[string]outcome{
		"nowhere": {Findings, whole, ""},
		"finding": {Clean, "", ""},
		"prune":   {Findings, "main.go:6:2: Count loses pods (unsynced-read)\n", ""},
		"anchor":  {Clean, "", "startuplint: 1 note is hidden; -severity=note shows notes\n"},
		"idle": {Findings, "lib/lib.go:6:16: the directive silences nothing, as unsynced-read is not reported on this line " +
			"or the next; remove it (bad-directive)\n" + whole, ""},
	} {
		assert.Equal(t, want, runIn(t, withDirective(t, groupedUses, mark, "unsynced-read")), mark)
	}
	dir := withDirective(t, groupedUses, "prune", "unsynced-read")
	assert.Equal(t, runIn(t, dir), runIn(t, dir, "."), "the library need not be named")
	assert.Equal(t, outcome{status: Clean}, runIn(t, dir, "./lib"), "nor its importer")
	assert.Contains(t, runIn(t, dir, "-v").stdout, "2. lib/lib.go:4: uses it too early\n")
}

func TestWhenADirectiveIsStale(t *testing.T) {
	const source = `
-- a.go --
package %s
type T struct{ ready bool; lister interface{ List() } }
func (t T) Line() { %s } // here
func F() { %s }
`
	for name, c := range map[string]struct {
		pkg, line, elsewhere, id string
		stale                    bool
	}{
		"a hidden note":            {"main", `println("empty-wait", "x", "note")`, "", "empty-wait", false},
		"a hidden note's anchor":   {"main", "", `println("empty-wait", "x", "note", "anchor a.go:3 Line x")`, "empty-wait", false},
		"now an opt-in check":      {"main", "", `println("cache-lag", "x", "anchor a.go:3 Line x empty-wait")`, "empty-wait", false},
		"an unknown use":           {"main", "", `println("cache", "x", "unknown a.go:3 Line")`, "unsynced-read", false},
		"its wait":                 {"main", "", `println("cache", "x", "wait a.go:3 Line", "unknown a.go:9 Get")`, "unsynced-read", false},
		"an ordered use":           {"lib", "t.lister.List()", `println("cache", "x", "ordered a.go:3 Line")`, "unsynced-read", true},
		"a read for importers":     {"lib", "t.lister.List()", "", "unsynced-read", false},
		"a read in main":           {"main", "t.lister.List()", "", "unsynced-read", true},
		"a field for importers":    {"lib", "_ = t.ready", "", "early-reader", false},
		"a field is not a cache":   {"lib", "_ = t.ready", "", "unsynced-read", true},
		"a call is not a variable": {"lib", "go t.Line()", "", "early-reader", true},
	} {
		got := runIn(t, withDirective(t, fmt.Sprintf(source, c.pkg, c.line, c.elsewhere), "here", c.id))
		assert.NotEqual(t, Failed, got.status, got.stderr)
		assert.Equal(t, c.stale, strings.Contains(got.stdout, "silences nothing"), name)
		assert.Equal(t, c.stale, got.status == Findings, name)
	}
}

// Two findings are about one informer, and the third about another of the same name.
const splitFinding = `
-- a.go --
package a
func Get() {} // read
func A() { println("unsynced-read", "pods", "error a.go:2 Get pods", "anchor a.go:2 Get pods", "anchor a.go:3 A pods") } // first
func B() { println("unsynced-read", "pods", "error a.go:20 List pods") }
func C() { println("unsynced-read", "pods", "error a.go:30 Other pods") }
func D() { println("cache", "pods", "early a.go:2 Get", "early a.go:20 List"); println("cache", "pods", "early a.go:30 Other") }
`

func TestAnAnchorServesAllFindingsAboutItsInformer(t *testing.T) {
	const second, third = "a.go:4:12: about pods (unsynced-read)\n", "a.go:5:12: about pods (unsynced-read)\n"
	assert.Equal(t, third, runIn(t, withDirective(t, splitFinding, "read", "unsynced-read")).stdout)
	assert.Equal(t, second+third, runIn(t, withDirective(t, splitFinding, "first", "unsynced-read")).stdout)

	dir := checktest.Module(t, splitFinding+`-- base --
{"version": 1, "findings": [{"package":"example.com/app","file":"a.go","function":"A","check":"unsynced-read","subject":"pods"}]}
`)
	assert.Equal(t, outcome{Findings, third, ""}, runIn(t, dir, "-baseline=base"))
}

func TestAFindingDoesNotMoveOutOfAnExcludedFile(t *testing.T) {
	dir := checktest.Module(t, `
-- a.go --
package a
func A() { println("unsynced-read", "pods", "error old.go:2 Old pods", "error a.go:9 New pods", "anchor old.go:2 Old pods") }
-- old.go --
package a
-- .startuplint.yaml --
exclude: [old.go]
`)
	assert.Equal(t, "a.go:2:12: New loses pods (unsynced-read)\n", runIn(t, dir).stdout)
}
