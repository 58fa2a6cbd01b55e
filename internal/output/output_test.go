package output

import (
	"encoding/json"
	"flag"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/startuplint/startuplint/internal/check"
	"github.com/startuplint/startuplint/internal/checktest"
)

var update = flag.Bool("update", false, "rewrite docs/checks.md")

func sample() Report {
	return Report{Dir: "/checkout", Version: "v1.2.3", Findings: []Finding{{
		Finding: check.Finding{
			Check: check.EarlyReporter, Position: check.Position{File: "/checkout/my app/é.go", Line: 8, Column: 9},
			Function: "(*D).Run", Message: "a <b> (early-reporter)",
			Trace: []check.Step{{Position: check.Position{File: "/checkouts/s.go", Line: 3}, Note: "reads it"}},
		},
		Source: "\tné(); go f()", Fingerprint: "abc:1",
	}}}
}

func text(t *testing.T, r Report, style Style) string {
	var out strings.Builder
	require.NoError(t, Text(&out, r, style))
	return out.String()
}

func TestText(t *testing.T) {
	const headline = "my app/é.go:8:9: a <b> (early-reporter)\n"
	assert.Equal(t, headline, text(t, sample(), Style{}))
	assert.Equal(t, headline+`     8 | né(); go f()
       |       ^
     1. /checkouts/s.go:3: reads it

`, text(t, sample(), Style{Detail: true}))
}

func TestSourceCannotDriveTheTerminal(t *testing.T) {
	r := sample()
	r.Findings[0].Source, r.Findings[0].Message = "// \x1b[2J", "one\ntwo"
	out := text(t, r, Style{Detail: true})
	assert.NotContains(t, out, "\x1b")
	assert.Contains(t, out, "one two")
}

func TestJSON(t *testing.T) {
	var out strings.Builder
	require.NoError(t, JSON(&out, sample()))
	assert.JSONEq(t, `{"findings": [{"analyzer": "goroutineorder", "check": "early-reporter", "file": "my app/é.go",
		"line": 8, "column": 9, "function": "(*D).Run", "message": "a <b> (early-reporter)", "severity": "error", "harm": "", "uses": [],
		"trace": [{"file": "/checkouts/s.go", "line": 3, "note": "reads it"}]}], "gaps": []}`, out.String())

	out.Reset()
	require.NoError(t, JSON(&out, Report{}))
	assert.JSONEq(t, `{"findings": [], "gaps": []}`, out.String())
}

func TestGitHubEscapes(t *testing.T) {
	r := sample()
	r.Findings[0].File, r.Findings[0].Message = "/checkout/a,line=1::b\n.go", "100%0A\r\n::add-mask::x"
	r.Errors = []string{"broken:\n::warning::x"}
	var out strings.Builder
	require.NoError(t, GitHub(&out, r))
	assert.Equal(t, "::error file=a%2Cline=1%3A%3Ab%0A.go,line=8,col=9,title=startuplint early-reporter"+
		"::100%250A%0D%0A::add-mask::x%0A1. /checkouts/s.go:3: reads it\n"+
		"::error title=startuplint::broken:%0A::warning::x\n", out.String())
}

// The tests in integration/drivers hold real output against the SARIF schema.
func TestSARIF(t *testing.T) {
	r := sample()
	r.Errors = []string{"a package is broken"}
	var out strings.Builder
	require.NoError(t, SARIF(&out, r))
	var log struct {
		Runs []struct {
			Tool                 struct{ Driver sarifDriver }
			Invocations, Results json.RawMessage
		}
	}
	require.NoError(t, json.Unmarshal([]byte(out.String()), &log))
	run := log.Runs[0]
	assert.JSONEq(t, `[{"ruleId": "early-reporter", "ruleIndex": 11, "level": "error",
		"message": {"text": "a <b> (early-reporter)"},
		"locations": [{"physicalLocation": {"artifactLocation": {"uri": "my%20app/%C3%A9.go", "uriBaseId": "%SRCROOT%"},
			"region": {"startLine": 8, "startColumn": 8}}}],
		"partialFingerprints": {"startuplint/v1": "abc:1"},
		"codeFlows": [{"threadFlows": [{"locations": [{"location": {"message": {"text": "reads it"},
			"physicalLocation": {"artifactLocation": {"uri": "file:///checkouts/s.go"}, "region": {"startLine": 3}}}}]}]}]}]`,
		string(run.Results))
	assert.JSONEq(t, `[{"executionSuccessful": false,
		"toolExecutionNotifications": [{"level": "error", "message": {"text": "a package is broken"}}]}]`, string(run.Invocations))
	assert.Equal(t, check.EarlyReporter, run.Tool.Driver.Rules[11].ID)
	for _, rule := range run.Tool.Driver.Rules {
		assert.Contains(t, rule.Help.Markdown, "### Remedy")
		assert.LessOrEqual(t, len(rule.FullDescription.Text), 1024, "code scanning's limit")
	}
}

func noteWithUses(n int) Report {
	r := sample()
	f := &r.Findings[0]
	f.Severity, f.Harm, f.Trace, f.Source = check.Note, "logs a miss", nil, ""
	for i := range n {
		place := check.Place{Position: check.Position{File: "/checkout/u.go", Line: i + 1}, Function: "sync"}
		f.Uses = append(f.Uses, check.Use{Place: place, Subject: "pods", Harm: f.Harm}, check.Use{Place: place, Subject: "nodes"})
	}
	return r
}

func written(t *testing.T, format func(io.Writer, Report) error, r Report) string {
	var out strings.Builder
	require.NoError(t, format(&out, r))
	return out.String()
}

func TestSeverityAndUses(t *testing.T) {
	assert.Equal(t, `my app/é.go:8:9: note: a <b> (early-reporter)
      - u.go:1: used in sync: logs a miss
      - u.go:2: used in sync: logs a miss
      - u.go:3: used in sync: logs a miss
      - and 6 more uses

`, text(t, noteWithUses(9), Style{Detail: true}))

	r := noteWithUses(1)
	assert.Regexp(t, `^::notice file=.*%0Au.go:1: used in sync: logs a miss\n$`, written(t, GitHub, r))
	assert.Contains(t, strings.Join(strings.Fields(written(t, JSON, r)), " "),
		`"severity": "note", "harm": "logs a miss", "uses": [ { "file": "u.go", "line": 1, "function": "sync" } ]`)

	r.Gaps = []check.Gap{{Place: r.Findings[0].Uses[0].Place, Reason: "too deep"}}
	run := sarifRunOf(t, r)
	assert.Equal(t, "note", run.Results[0].Level)
	require.Len(t, run.Results[0].Related, 1)
	assert.Equal(t, "used in sync: logs a miss", run.Results[0].Related[0].Message.Text)
	assert.Equal(t, sarifInvocation{true, []sarifNotification{
		{"warning", sarifText{Text: "too deep"}, []sarifLocation{r.location(r.Gaps[0].Position)}},
	}}, run.Invocations[0])
}

func sarifRunOf(t *testing.T, r Report) sarifRun {
	var log sarifLog
	require.NoError(t, json.Unmarshal([]byte(written(t, SARIF, r)), &log))
	return log.Runs[0]
}

func TestSourceStaysTextInSARIF(t *testing.T) {
	const quoted, escaped = `\[x](http://example.com) {0}`, `\\\[x\](http://example.com) {{0}}`
	r := sample()
	r.Findings[0].Message, r.Findings[0].Trace[0].Note, r.Errors = quoted, quoted, []string{quoted}
	run := sarifRunOf(t, r)
	assert.Equal(t, escaped, run.Results[0].Message.Text)
	assert.Equal(t, escaped, run.Results[0].CodeFlows[0].ThreadFlows[0].Locations[0].Location.Message.Text)
	assert.Equal(t, escaped, run.Invocations[0].Notifications[0].Message.Text)
}

func TestMapShortensOrderedUses(t *testing.T) {
	thing := check.Thing{Kind: check.Cache, Name: "Pod\ninformer", Verdict: check.Ordered}
	thing.Uses = slices.Repeat([]check.JudgedUse{{Verdict: check.Ordered}}, 9)
	for detail, want := range map[bool]int{false: 3, true: 9} {
		var out strings.Builder
		require.NoError(t, MapText(&out, Map{Things: []check.Thing{thing}, Style: Style{Detail: detail}}))
		assert.Equal(t, want, strings.Count(out.String(), "  used "))
		assert.Equal(t, !detail, strings.Contains(out.String(), "and 6 more ordered uses"))
		assert.Contains(t, out.String(), "\nPod informer: ordered\n")
	}
}

func TestManualIsCurrent(t *testing.T) {
	const file = "../../docs/checks.md"
	if *update {
		checktest.Write(t, file, Manual())
	}
	assert.Equal(t, Manual(), checktest.Read(t, file), "run make docs")
}
