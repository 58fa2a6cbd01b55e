// Package linttest runs an analyzer on the programs under testdata/src and asserts on its findings. Only tests import
// it, and it imports only check from this module.
package linttest

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/analysistest"

	"github.com/startuplint/startuplint/internal/check"
)

// Run runs an analyzer on the programs under testdata/src, holds it to their want comments, and returns its findings.
func Run(t analysistest.Testing, analyzer *analysis.Analyzer, patterns ...string) (findings []check.Finding) {
	for _, result := range analysistest.Run(t, testdata(), analyzer, patterns...) {
		if found, ok := result.Action.Result.(*check.Result); ok {
			findings = append(findings, found.Findings...)
		}
	}
	return findings
}

// AssertTrace asserts that the trace of the one finding in a folder passes, in order, through lines that hold the code.
func AssertTrace(t *testing.T, findings []check.Finding, folder string, code ...string) {
	t.Helper()
	findings = slices.DeleteFunc(slices.Clone(findings), func(f check.Finding) bool {
		return !strings.HasSuffix(filepath.ToSlash(filepath.Dir(f.File)), folder)
	})
	require.Len(t, findings, 1, folder)
	var shown []string
	for _, step := range findings[0].Trace {
		source, err := os.ReadFile(step.File)
		require.NoError(t, err)
		line := strings.TrimSpace(strings.Split(string(source), "\n")[step.Line-1])
		line, _, _ = strings.Cut(line, "// want")
		shown = append(shown, line)
		if len(code) > 0 && strings.Contains(line, code[0]) {
			code = code[1:]
		}
	}
	assert.Empty(t, code, "missing from the trace in %s:\n%s", folder, strings.Join(shown, "\n"))
}

// AssertStandsAlone asserts that a finding can be understood without the source at hand.
func AssertStandsAlone(t *testing.T, f check.Finding) {
	t.Helper()
	assert.Regexp(t, `^[^\n]+; [^\n]+ \([a-z-]+\)$`, f.Message, "one line: the harm, the remedy, the check")
	assert.NotRegexp(t, `\.go:\d|\$\d`, f.Message, "no position, and no name that the compiler made up")
	assert.NotEmpty(t, f.Function, f.Message)
	assert.NotEmpty(t, f.Subject, f.Message)
	assert.NotEmpty(t, f.Trace, f.Message)
	for _, step := range f.Trace {
		assert.NotEmpty(t, step.Note, f.Message)
		assert.Positive(t, step.Line, f.Message)
	}
}

// unmetWants lets a test run programs whose want comments are not meant to be met.
type unmetWants struct{ complaints []string }

func (u *unmetWants) Errorf(format string, args ...any) {
	u.complaints = append(u.complaints, fmt.Sprintf(format, args...))
}

// AssertSilent asserts that the programs load, and that each of the findings they want is missing.
func AssertSilent(t *testing.T, analyzer *analysis.Analyzer, patterns ...string) {
	t.Helper()
	var unmet unmetWants
	assert.Empty(t, Run(&unmet, analyzer, patterns...))
	assert.NotEmpty(t, unmet.complaints)
	for _, complaint := range unmet.complaints {
		assert.Contains(t, complaint, "no diagnostic was reported")
	}
}

// testdata finds the folder from that of the package under test, wherever in the module that lies.
func testdata() string {
	folder, _ := os.Getwd()
	for ; folder != filepath.Dir(folder); folder = filepath.Dir(folder) {
		if _, err := os.Stat(filepath.Join(folder, "go.mod")); err == nil {
			break
		}
	}
	return filepath.Join(folder, "testdata")
}
