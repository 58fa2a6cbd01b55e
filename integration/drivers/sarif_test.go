package drivers

import (
	"encoding/json"
	"path/filepath"
	"strings"
	"testing"

	"github.com/owenrumney/go-sarif/v3/pkg/report/v210/sarif"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/startuplint/startuplint/internal/checktest"
)

// validSARIF holds a log against the SARIF 2.1.0 schema, and returns its run.
func validSARIF(t *testing.T, text string) *sarif.Run {
	t.Helper()
	var log sarif.Report
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.DisallowUnknownFields()
	require.NoError(t, decoder.Decode(&log))
	require.NoError(t, log.Validate())
	require.Len(t, log.Runs, 1)
	return log.Runs[0]
}

func TestSARIF(t *testing.T) {
	p := poolProject(t)
	run := validSARIF(t, p.run(t, startuplint(t), "-format=sarif").stdout)
	require.Len(t, run.Results, 1)
	assert.Equal(t, "poll-under-lock", *run.Results[0].RuleID)
	assert.NotEmpty(t, run.Results[0].CodeFlows)

	elsewhere := poolProject(t)
	elsewhere.editPool(t, "type Pool", "\n\n// Moved down.\ntype Pool")
	checktest.Write(t, filepath.Join(elsewhere.dir, "broken.go"), "package app; var _ int = nil")
	later := validSARIF(t, elsewhere.run(t, startuplint(t), "-format=sarif").stdout)
	require.Len(t, later.Results, 1)
	assert.Equal(t, run.Results[0].PartialFingerprints, later.Results[0].PartialFingerprints)
	assert.False(t, *later.Invocations[0].ExecutionSuccessful)
}
