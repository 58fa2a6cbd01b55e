package standalone

import (
	"errors"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/startuplint/startuplint/internal/check"
	"github.com/startuplint/startuplint/internal/checktest"
)

type outcome struct {
	status         Status
	stdout, stderr string
}

// A shell is the surroundings of a run.
type shell struct {
	terminal bool
	env      map[string]string
}

func (s shell) run(t *testing.T, dir string, args ...string) outcome {
	var stdout, stderr strings.Builder
	c := Command{
		Suite: checktest.Suite, Stdout: Stream{&stdout, s.terminal}, Stderr: Stream{&stderr, s.terminal},
		Getenv: func(name string) string { return s.env[name] },
	}
	status := c.Run(t.Context(), append([]string{"-C", dir}, args...))
	return outcome{status, stdout.String(), stderr.String()}
}

func runIn(t *testing.T, dir string, args ...string) outcome { return shell{}.run(t, dir, args...) }

const twoPackages = `
-- b/b.go --
package b
func B() { println("early-ready", "b"); println("cache-lag", "opt-in") }
-- a/a.go --
package a
import _ "example.com/app/b"
func A() { println("facts") }
-- a/tagged.go --
//go:build extra
package a
func T() { println("empty-wait", "tagged") }
-- a/a_test.go --
package a
func T() { println("empty-wait", "test") }
`

const (
	inA = "a/a.go:3:12: about example.com/app/b (unsynced-read)\n"
	inB = "b/b.go:2:12: about b (early-ready)\n"
)

func TestSelectingFindings(t *testing.T) {
	dir := checktest.Module(t, twoPackages)
	for args, want := range map[string]outcome{
		"":                                       {Findings, inA + inB, ""},
		"./a":                                    {Findings, inA, ""},
		"-disable=informersync,early-ready":      {Clean, "", ""},
		"-enable=cache-lag ./b":                  {Findings, inB + "b/b.go:2:41: about opt-in (cache-lag)\n", ""},
		"-tags=extra -disable=unsynced-read ./a": {Findings, "a/tagged.go:3:12: about tagged (empty-wait)\n", ""},
	} {
		assert.Equal(t, want, runIn(t, dir, strings.Fields(args)...), args)
	}
	assert.Equal(t, filepath.Join(dir, inB), runIn(t, filepath.Join(dir, "a"), "../b").stdout, "a path outside the working directory")
}

func TestSettingsFile(t *testing.T) {
	dir := checktest.Module(t, twoPackages+`
-- .startuplint.yaml --
disable: [unsynced-read]
-- hack/other.yaml --
exclude: [../b]
`)
	assert.Equal(t, inB, runIn(t, dir).stdout)
	assert.Equal(t, inA+inB, runIn(t, dir, "-enable=unsynced-read").stdout)
	assert.Equal(t, inA, runIn(t, dir, "-config=hack/other.yaml").stdout)
	assert.Equal(t, outcome{status: Clean}, runIn(t, filepath.Join(dir, "a")))
}

func TestTerminal(t *testing.T) {
	dir := checktest.Module(t, twoPackages)
	coloured := shell{terminal: true}.run(t, dir)
	assert.Contains(t, coloured.stdout, "\x1b[")
	assert.Contains(t, coloured.stderr, "2 findings")

	plain := shell{true, map[string]string{"NO_COLOR": "1"}}.run(t, dir)
	assert.NotContains(t, plain.stdout, "\x1b")
	assert.Contains(t, plain.stdout, `3 | func A() { println("facts") }`)
	assert.Contains(t, plain.stdout, "1. a/a.go:3: cause")
}

func TestProgressShowsOnlyOnALongRun(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		shown := func(terminal bool, duration time.Duration) string {
			var out strings.Builder
			p := showProgress(Stream{&out, terminal})
			p.expect(7)
			p.advance()
			time.Sleep(duration)
			p.stop()
			return out.String()
		}
		assert.Empty(t, shown(true, quietStart/2))
		assert.Empty(t, shown(false, time.Minute))
		assert.Equal(t, clearLine+"startuplint: 1 of 7 packages"+clearLine, shown(true, quietStart+redrawInterval/2))
	})
}

func TestAnnotationsAreRelativeToTheRepository(t *testing.T) {
	dir := checktest.Module(t, twoPackages)
	got := shell{env: map[string]string{"GITHUB_WORKSPACE": dir}}.run(t, filepath.Join(dir, "b"), "-format=github")
	assert.Contains(t, got.stdout, "::error file=b/b.go,line=2,")
}

func TestBrokenPackageSparesTheOthers(t *testing.T) {
	for name, c := range map[string]struct{ source, cause string }{
		"syntax":         {"package c\nfunc {", "example.com/app/c was not analyzed:\n\tc/c.go:2:6: expected"},
		"package clause": {"pakage c", "c/c.go:1:1: expected 'package'"},
		"types":          {"package c\nvar x int = ``", "c/c.go:2:13: cannot use"},
		"missing import": {"package c\nimport _ \"example.com/app/gone\"", "dependency example.com/app/gone does not load"},
		"its importer":   {"package c\nimport _ \"example.com/app/gone\"", "c was not analyzed:\n\tits import example.com/app/gone does not load\n"},
		"cycle":          {"package c\nimport _ \"example.com/app/c\"", "import cycle"},
		"many errors":    {"package c\nvar _ = []int{a, b, c, d, e, f, g}", "and 2 more"},
		"fault":          {"package c\nfunc F() { println(\"panic\") }", "the analysis of example.com/app/c failed:\n\tinformersync: internal error: asked to in F"},
	} {
		t.Run(name, func(t *testing.T) {
			got := runIn(t, checktest.Module(t, twoPackages+"-- c/c.go --\n"+c.source))
			assert.Equal(t, Failed, got.status)
			assert.Equal(t, inA+inB, got.stdout)
			assert.Contains(t, got.stderr, c.cause)
			assert.NotContains(t, got.stderr, "goroutine ")
		})
	}
}

func TestBrokenDependencySparesItsImporter(t *testing.T) {
	got := runIn(t, checktest.Module(t, twoPackages+"-- b/broken.go --\npackage b\nvar X missing"), "./a")
	assert.Equal(t, outcome{Failed, "a/a.go:3:12: about  (unsynced-read)\n",
		"startuplint: dependency example.com/app/b does not load:\n\tb/broken.go:2:7: undefined: missing\n"}, got)
}

func TestMistakenCommandLines(t *testing.T) {
	dir := checktest.Module(t, twoPackages+"-- docs/README --\n")
	for args, cause := range map[string]string{
		"./docs/...":                    `"./docs/..." matched no packages`,
		"./a ./docs/...":                `"./docs/..." matched no packages`,
		"./nowhere":                     "directory not found",
		"./docs":                        "no Go files",
		"-enable=cachelag":              `did you mean "cache-lag"?`,
		"-format=sarf":                  `did you mean "sarif"?`,
		"-basline=x":                    `did you mean "-baseline"?`,
		"./... -format=json":            "flags come first",
		"-config=none.yaml":             "none.yaml: no such file",
		"-C=nowhere":                    "-C: stat",
		"-diff -format=json":            "cannot be combined",
		"-baseline=x -write-baseline=x": "cannot be combined",
		"-write-baseline ./...":         "takes the name of a file",
		"-write-baseline ./a":           "takes the name of a file",
		"map -format=sarif":             `unknown format "sarif"`,
		"map -fix":                      "changes nothing",
		"-only=Pod":                     "belongs to startuplint map",
		"explain early-reportr":         `did you mean "early-reporter"?`,
	} {
		got := runIn(t, dir, strings.Fields(args)...)
		assert.Equal(t, Failed, got.status, args)
		assert.Contains(t, got.stderr, cause, args)
	}
}

func TestOutsideAModule(t *testing.T) {
	got := runIn(t, checktest.Folder(t, "-- a.go --\npackage a"))
	assert.Equal(t, Failed, got.status)
	assert.Contains(t, got.stderr, "there is no go.mod")
}

func TestErrorsCannotBecomeWorkflowCommands(t *testing.T) {
	var stderr strings.Builder
	Command{Stderr: Stream{Writer: &stderr}}.say("%s", "bad\n ::add-mask::x\r::y ##[group]")
	assert.Equal(t, "startuplint: bad\n\t\\::add-mask::x ::y ## [group]\n", stderr.String())
}

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, errors.New("disk full") }

func TestLostOutputIsAFailure(t *testing.T) {
	var stderr strings.Builder
	c := Command{Suite: checktest.Suite, Stdout: Stream{Writer: fullDisk{}}, Stderr: Stream{Writer: &stderr}}
	assert.Equal(t, Failed, c.Run(t.Context(), []string{"-C", checktest.Module(t, twoPackages), "-format=json"}))
	assert.Contains(t, stderr.String(), "disk full")
}

func TestHelpTexts(t *testing.T) {
	assert.Equal(t, outcome{Clean, usage, ""}, runIn(t, ".", "-h"))
	for _, spelling := range []string{"version", "-version", "--version"} {
		assert.Regexp(t, `^startuplint \S+ go1`, runIn(t, ".", spelling).stdout)
	}
	list := runIn(t, ".", "explain").stdout
	for _, entry := range check.Catalog() {
		assert.Contains(t, list, entry.ID)
		text := runIn(t, ".", "explain", string(entry.ID))
		assert.Equal(t, Clean, text.status)
		assert.Contains(t, text.stdout, entry.Summary)
		assert.Contains(t, text.stdout, "\nREMEDY\n")
	}
}
