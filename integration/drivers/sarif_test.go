package drivers

import (
	"encoding/json"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/owenrumney/go-sarif/v3/pkg/report/v210/sarif"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/xeipuuv/gojsonschema"

	"github.com/startuplint/startuplint/internal/checktest"
)

// sarifSchema returns the copy of the SARIF 2.1.0 schema in go-sarif. That library's own Validate would judge its
// re-encoding of a log, with fields added, and not the bytes that the command wrote.
func sarifSchema(t *testing.T) string {
	dir := project{dir: "."}.run(t, "go", "list", "-f", "{{.Dir}}", reflect.TypeFor[sarif.Report]().PkgPath()).stdout
	aroundQuotes := strings.Split(checktest.Read(t, filepath.Join(strings.TrimSpace(dir), "schema.go")), "`")
	require.Len(t, aroundQuotes, 3)
	return aroundQuotes[1]
}

func schemaErrors(t *testing.T, text string) []gojsonschema.ResultError {
	result, err := gojsonschema.Validate(gojsonschema.NewStringLoader(sarifSchema(t)), gojsonschema.NewStringLoader(text))
	require.NoError(t, err)
	return result.Errors()
}

// validSARIF holds a log against the SARIF 2.1.0 schema, and returns its run.
func validSARIF(t *testing.T, text string) *sarif.Run {
	t.Helper()
	var log sarif.Report
	require.Empty(t, schemaErrors(t, text))
	require.NoError(t, json.Unmarshal([]byte(text), &log))
	require.Len(t, log.Runs, 1)
	return log.Runs[0]
}

func TestSARIF(t *testing.T) {
	p := poolProject(t)
	text := p.run(t, startuplint(t), "-format=sarif").stdout
	require.NotEmpty(t, schemaErrors(t, strings.Replace(text, `"ruleId"`, `"ruleID"`, 1)), "the schema must be able to refuse")
	run := validSARIF(t, text)
	require.Len(t, run.Results, 1)
	assert.Equal(t, "poll-in-getter", *run.Results[0].RuleID)
	assert.NotEmpty(t, run.Results[0].CodeFlows)

	elsewhere := poolProject(t)
	elsewhere.editPool(t, "type Pool", "\n\n// Moved down.\ntype Pool")
	checktest.Write(t, filepath.Join(elsewhere.dir, "broken.go"), "package app; var _ int = nil")
	later := validSARIF(t, elsewhere.run(t, startuplint(t), "-format=sarif").stdout)
	require.Len(t, later.Results, 1)
	assert.Equal(t, run.Results[0].PartialFingerprints, later.Results[0].PartialFingerprints)
	assert.False(t, *later.Invocations[0].ExecutionSuccessful)
}
