package standalone

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/startuplint/startuplint/internal/checktest"
)

// The library makes one informer and is handed another. Two programs use it, one through a package between them.
const twoPrograms = `
-- lib/lib.go --
package lib
func New() { println("cache", "Pod informer", "made lib/lib.go:2 New", "unknown lib/lib.go:20 Get") }
func Use() { println("cache", "Node informer", "unknown lib/lib.go:30 Use") }
func Own() { println("state", "Lib.ready", "start lib/lib.go:40 Set", "ordered lib/lib.go:41 Read") }
-- between/between.go --
package between
import _ "example.com/app/lib"
-- good/main.go --
package main
import _ "example.com/app/between"
func main() {
	println("cache", "Pod informer", "made lib/lib.go:2 New", "start good/main.go:8 main", "wait good/main.go:9 main", "ordered lib/lib.go:20 Get")
	println("cache", "Node informer", "ordered lib/lib.go:30 Use")
}
-- hasty/main.go --
package main
import _ "example.com/app/lib"
func main() { println("cache", "Pod informer", "made lib/lib.go:2 New", "start hasty/main.go:8 main", "ordered lib/lib.go:19 Has", "early lib/lib.go:20 Get") }
`

func TestMapText(t *testing.T) {
	assert.Equal(t, outcome{Clean, `2 caches: 1 early, 1 ordered
1 piece of start-up state: 1 ordered

Pod informer: early: because of Get
  made    lib/lib.go:2 in New
  started hasty/main.go:8 in main
  started good/main.go:8 in main
  waited  good/main.go:9 in main
  used    lib/lib.go:20 in Get: early
  used    lib/lib.go:19 in Has: ordered: because of Has

Node informer: ordered: because of Use
  made    good/main.go:5 in main
  used    lib/lib.go:30 in Use: ordered

Lib.ready: ordered: because of Read
  made    lib/lib.go:4 in Own
  set     lib/lib.go:40 in Set
  used    lib/lib.go:41 in Read: ordered
`, ""}, runIn(t, checktest.Module(t, twoPrograms), "map"))
}

func TestMapJudgesFromTheHighestNamedPackage(t *testing.T) {
	dir := checktest.Module(t, twoPrograms)
	for args, want := range map[string]string{
		"./lib":                               "2 caches: 2 unknown",
		"./lib ./good":                        "2 caches: 2 ordered",
		"./lib ./hasty":                       "2 caches: 1 early, 1 unknown",
		"-only=pod":                           "1 cache: 1 early",
		"-only=app/good":                      "1 cache: 1 ordered",
		"-only=absent":                        "0 caches",
		"-disable=informersync,bad-directive": "2 caches: 1 early, 1 ordered",
	} {
		got := runIn(t, dir, strings.Fields("map "+args)...)
		first, _, _ := strings.Cut(got.stdout, "\n")
		assert.Equal(t, want, first, args)
		assert.Equal(t, Clean, got.status, args)
	}
	checktest.Write(t, filepath.Join(dir, ".startuplint.yaml"), "exclude: [lib]")
	assert.Contains(t, runIn(t, dir, "map").stdout, "1 cache: 1 ordered\n0 pieces")
}

func TestMapKeepsAnEarlyUseThatNoImporterReaches(t *testing.T) {
	dir := checktest.Module(t, twoPrograms+`-- lib/extra.go --
package lib
func Extra() { println("cache", "Pod informer", "made lib/lib.go:2 New", "early lib/extra.go:5 Extra") }
`)
	assert.Contains(t, runIn(t, dir, "map", "./lib", "./good").stdout, "\nPod informer: early: because of Extra\n")
}

func TestMapKnowsAListerThatMainHasWrapped(t *testing.T) {
	dir := checktest.Module(t, `
-- lib/lib.go --
package lib
func Use() { println("cache", "Node informer", "unknown lib/lib.go:30 Use") }
-- main.go --
package main
import _ "example.com/app/lib"
func main() { println("cache", "Node informer", "ordered main.go:9 Get", "through lib/lib.go:30") }
`)
	assert.Contains(t, runIn(t, dir, "map").stdout, "1 cache: 1 ordered\n")
	assert.Equal(t, outcome{status: Clean}, runIn(t, dir))
}

func TestOnlyNarrowsThePageAndTheDiagram(t *testing.T) {
	dir := checktest.Module(t, twoPrograms)
	for _, format := range []string{"-format=html", "-format=mermaid"} {
		assert.Contains(t, runIn(t, dir, "map", format).stdout, "requests Node informer", format)
		narrowed := runIn(t, dir, "map", format, "-only=pod").stdout
		assert.Contains(t, narrowed, "requests Pod informer", format)
		assert.NotContains(t, narrowed, "requests Node informer", format)
	}
}

func TestMapJSON(t *testing.T) {
	dir := checktest.Module(t, `
-- a.go --
package a
func New() { println("cache", "Pod informer", "wait a.go:7 Run", "unknown a.go:9 Get"); println("cache", "Job informer") }
func Run() { println("limit") }
`)
	const gaps = `"gaps": [{"file": "a.go", "line": 3, "function": "Run", "reason": "too deep"}]`
	assert.JSONEq(t, `{"things": [
		{"kind": "cache", "name": "Pod informer", "file": "a.go", "line": 2, "function": "New", "verdict": "unknown",
		 "reason": "because of Get", "starts": [], "waits": [{"file": "a.go", "line": 7, "function": "Run"}],
		 "uses": [{"file": "a.go", "line": 9, "function": "Get", "verdict": "unknown", "reason": "because of Get"}]},
		{"kind": "cache", "name": "Job informer", "file": "a.go", "line": 2, "function": "New", "verdict": "unread",
		 "reason": "", "starts": [], "waits": [], "uses": []}], `+gaps+`}`, runIn(t, dir, "map", "-format=json").stdout)
	assert.JSONEq(t, `{"findings": [], `+gaps+`}`, runIn(t, dir, "-format=json").stdout)
	assert.Contains(t, runIn(t, dir, "map").stdout, "short in 1 place:\n  a.go:3 in Run: too deep\n")
}

func TestIncompleteWorkNeverLooksClean(t *testing.T) {
	dir := checktest.Module(t, twoPrograms+"-- big/big.go --\npackage big\nfunc F() { println(\"limit\") }\n")
	assert.Equal(t, outcome{Clean, "", "startuplint: the verdict on 2 caches is unknown; startuplint map says why\n"}, runIn(t, dir, "./lib"))
	assert.Equal(t, outcome{status: Clean}, runIn(t, dir, "./lib", "./good"))
	assert.Contains(t, runIn(t, dir, "./big").stderr, "cut the analysis short in 1 place")
}

func TestMapOfABrokenModule(t *testing.T) {
	got := runIn(t, checktest.Module(t, twoPrograms+"-- c/c.go --\npackage c; func"), "map")
	assert.Equal(t, Failed, got.status)
	assert.Contains(t, got.stdout, "2 caches")
	assert.Contains(t, got.stderr, "example.com/app/c was not analyzed")
}
