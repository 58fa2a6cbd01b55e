package informersync_test

import (
	"os"
	"path"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/analysistest"

	"github.com/startuplint/startuplint/analyzers/informersync"
	"github.com/startuplint/startuplint/analyzers/settings"
	"github.com/startuplint/startuplint/internal/check"
)

// Programs lie in testdata/src/informersync/TOPIC/CASE. A case holds a program named "broken" and its twins, whose
// names begin with "fixed". The cases of the topic "correct" have no wrong form, and are one program each.
const suite = "informersync"

// mainTopics run with the default checks and handler-not-synced. The other topics have a test each.
var mainTopics = []string{
	"emptycache", "swallowedwait", "unsyncedread", "neverstarted", "emptywait", "ignoredwait", "handlernotsynced",
	"stoppedearly", "managernotstarted", "gates", "wiring", "sources", "idioms", "frameworks", "correct",
}

func TestPrograms(t *testing.T) {
	found := run(t, informersync.New(settings.Settings{Severity: "note", Enable: []string{string(check.HandlerNotSynced)}}), mainTopics...)
	t.Run("twins", func(t *testing.T) { assertTwins(t, found) })
	t.Run("messages", func(t *testing.T) { assertMessages(t, found) })
	t.Run("traces", func(t *testing.T) { assertTraces(t, found) })
}

func TestCacheLag(t *testing.T) {
	found := run(t, informersync.New(settings.Settings{Enable: []string{string(check.CacheLag)}}), "cachelag")
	assertTwins(t, found)
	assertMessages(t, found)
}

func TestDeclaredWaits(t *testing.T) {
	// The broken twins call the same functions, undeclared.
	declared := settings.Settings{Severity: "note", Waits: []string{
		suite + "/declared/function/fixed/platform.Settle",
		"(*" + suite + "/declared/method/fixed/platform.Host).Settle",
	}}
	assertTwins(t, run(t, informersync.New(declared), "declared"))
}

func TestSuggestedFixes(t *testing.T) {
	found := byProgram(t, analysistest.RunWithSuggestedFixes(t, testdata(t), informersync.New(settings.Settings{Severity: "note"}), patterns("fixes")...))
	assertTwins(t, found)

	for _, program := range []string{"fixes/stored", "fixes/named", "fixes/latestart"} {
		// The twin is compiled and silent, so a fix that yields its code is too.
		file := path.Base(program) + ".go"
		assert.Equal(t, code(t, program, "fixed", file), code(t, program, "broken", file+".golden"))
	}
}

// findings maps each program, such as "gates/synced/broken", to what is reported in all its packages.
type findings map[string][]check.Finding

func run(t *testing.T, analyzer *analysis.Analyzer, topics ...string) findings {
	t.Helper()
	return byProgram(t, analysistest.Run(t, testdata(t), analyzer, patterns(topics...)...))
}

func byProgram(t *testing.T, results []*analysistest.Result) findings {
	t.Helper()
	found := findings{}
	for _, r := range results {
		folders := strings.Split(r.Action.Package.PkgPath, "/")[1:]
		program := path.Join(folders[:min(len(folders), 3)]...)
		result, ok := r.Action.Result.(*check.Result)
		require.True(t, ok, "%s has no result", program)
		assert.Empty(t, result.Gaps, "the analysis of %s was cut short", program)
		found[program] = append(found[program], result.Findings...)
	}
	require.NotEmpty(t, found)
	return found
}

// assertTwins keeps a "want" comment from being dropped from a wrong program, or added to a right one.
func assertTwins(t *testing.T, found findings) {
	t.Helper()
	for program, reported := range found {
		if path.Base(program) != "broken" {
			assert.Empty(t, reported, program)
			continue
		}
		assert.Len(t, reported, 1, "%s has one mistake", program)
		_, twinned := found[path.Join(path.Dir(program), "fixed")]
		assert.True(t, twinned, "%s has no corrected twin", program)
	}
}

func assertMessages(t *testing.T, found findings) {
	t.Helper()
	for program, reported := range found {
		for _, f := range reported {
			assert.Regexp(t, `^[^\n]+; [^\n]+ \(`+string(f.Check)+`\)$`, f.Message, "%s: one line of harm, remedy and id", program)
			assert.NotRegexp(t, `\.go\b|\$|%|  `, f.Message, "%s: no position, internal name or missing word", program)
			assert.NotEmpty(t, f.Trace, program)
		}
	}
}

func patterns(topics ...string) []string {
	var all []string
	for _, topic := range topics {
		all = append(all, path.Join(suite, topic, "..."))
	}
	return all
}

func testdata(t *testing.T) string {
	t.Helper()
	dir, err := filepath.Abs(filepath.Join("..", "..", "testdata"))
	require.NoError(t, err)
	return dir
}

// code returns the lines of a file after its package clause, without comments.
func code(t *testing.T, elements ...string) []string {
	t.Helper()
	all := lines(t, filepath.Join(testdata(t), "src", suite, filepath.Join(elements...)))[2:]
	for i, line := range all {
		line, _, _ = strings.Cut(line, "//")
		all[i] = strings.TrimRight(line, " ")
	}
	return all
}

func lines(t *testing.T, file string) []string {
	t.Helper()
	text, err := os.ReadFile(file)
	require.NoError(t, err)
	return strings.Split(string(text), "\n")
}
