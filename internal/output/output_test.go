package output

import (
	"encoding/json"
	"flag"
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
		"line": 8, "column": 9, "function": "(*D).Run", "message": "a <b> (early-reporter)",
		"trace": [{"file": "/checkouts/s.go", "line": 3, "note": "reads it"}]}]}`, out.String())

	out.Reset()
	require.NoError(t, JSON(&out, Report{}))
	assert.JSONEq(t, `{"findings": []}`, out.String())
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
	assert.JSONEq(t, `[{"ruleId": "early-reporter", "ruleIndex": 10, "level": "error",
		"message": {"text": "a <b> (early-reporter)"},
		"locations": [{"physicalLocation": {"artifactLocation": {"uri": "my%20app/%C3%A9.go", "uriBaseId": "%SRCROOT%"},
			"region": {"startLine": 8, "startColumn": 8}}}],
		"partialFingerprints": {"startuplint/v1": "abc:1", "primaryLocationLineHash": "abc:1"},
		"codeFlows": [{"threadFlows": [{"locations": [{"location": {"message": {"text": "reads it"},
			"physicalLocation": {"artifactLocation": {"uri": "file:///checkouts/s.go"}, "region": {"startLine": 3}}}}]}]}]}]`,
		string(run.Results))
	assert.JSONEq(t, `[{"executionSuccessful": false,
		"toolExecutionNotifications": [{"level": "error", "message": {"text": "a package is broken"}}]}]`, string(run.Invocations))
	assert.Equal(t, check.EarlyReporter, run.Tool.Driver.Rules[10].ID)
	for _, rule := range run.Tool.Driver.Rules {
		assert.Contains(t, rule.Help.Markdown, "### Remedy")
		assert.LessOrEqual(t, len(rule.FullDescription.Text), 1024, "code scanning's limit")
	}
}

func TestManualIsCurrent(t *testing.T) {
	const file = "../../docs/checks.md"
	if *update {
		checktest.Write(t, file, Manual())
	}
	assert.Equal(t, Manual(), checktest.Read(t, file), "run make docs")
}
