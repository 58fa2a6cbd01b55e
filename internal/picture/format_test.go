package picture

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/startuplint/startuplint/internal/check"
	"github.com/startuplint/startuplint/internal/output"
)

func written(t testing.TB, format output.MapFormat, m output.Map) string {
	var out strings.Builder
	m.Source = func(string) []byte { return nil }
	require.NoError(t, format(&out, m))
	return out.String()
}

// large has caches that each have a worker, and a finding about the last.
func large(caches int) (m output.Map) {
	for i := range caches {
		launch := fmt.Sprintf("%d go work%d", 3+i, i)
		m.Things = append(m.Things, thing(check.Cache, fmt.Sprint("cache", i), events("2"), nil, early(launch+", 9", launch)))
	}
	last := m.Things[caches-1]
	m.Findings = []output.Finding{{Finding: check.Finding{Check: check.UnsyncedRead, Subject: last.Subject, Uses: []check.Use{{Place: last.Uses[0].Place}}}}}
	return m
}

func TestADiagramOfALargeMapKeepsTheErrorAndSaysWhatItLeftOut(t *testing.T) {
	text := written(t, Mermaid, large(500))
	assert.Equal(t, maxLanes, strings.Count(text, "participant"))
	assert.Contains(t, text, "EARLY: reads cache499")
	assert.Contains(t, strings.ReplaceAll(text, "<br/>", " "), "494 not drawn")
}

func TestMarkdownKeepsTextAsText(t *testing.T) {
	f := output.Finding{Fingerprint: "f", Finding: check.Finding{
		Check: check.PollInGetter, Position: check.Position{File: "a_b.go", Line: 1}, Message: "(*T).Get <b>[x](http://y)\n# @z",
	}}
	text := written(t, Markdown, output.Map{Findings: []output.Finding{f}, Patches: map[string]string{"f": " ```\n+x\n"}})
	assert.Contains(t, text, `### error: poll-in-getter at a\_b.go\:1`+"\n\n"+`(\*T).Get \<b\>\[x\](http\://y) \# \@z`+"\n")
	assert.Contains(t, text, "````diff\n ```\n+x\n````\n")
}

func TestMarkdownIsBounded(t *testing.T) {
	assert.Empty(t, written(t, Markdown, output.Map{}))
	text := written(t, Markdown, output.Map{Findings: make([]output.Finding, maxFindings+2)})
	assert.Equal(t, maxFindings, strings.Count(text, "```mermaid"))
	assert.Contains(t, text, "2 more findings are not drawn")
}

func TestQuotedLinesAreTheSameHoweverTheFileWasSaved(t *testing.T) {
	want := map[int]string{1: "package a", 3: "    x()"}
	for _, source := range []string{"package a\n\n\tx()\n", "\ufeffpackage a\r\n\r\n\tx()"} {
		assert.Equal(t, want, linesOf([]byte(source), []int{3, 1, -1, 9}))
	}
	long := linesOf([]byte("x"+strings.Repeat("é", maxLine)), []int{1})[1]
	assert.Equal(t, "x"+strings.Repeat("é", maxLine/2-1)+"…", long)
}

func TestThingsOfOneNameHaveLinksOfTheirOwn(t *testing.T) {
	pods := thing(check.Cache, "Pods", nil, nil)
	p := newPage(output.Map{Things: []check.Thing{pods, pods}, Source: func(string) []byte { return nil }})
	assert.Equal(t, []string{"Pods@main.go", "Pods@main.go@2"}, []string{p.Things[0].ID, p.Things[1].ID})
}

func BenchmarkHTML(b *testing.B) {
	m := large(1000)
	for b.Loop() {
		written(b, HTML, m)
	}
}
