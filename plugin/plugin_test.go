package plugin

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/startuplint/startuplint/internal/check"
	"github.com/startuplint/startuplint/internal/checktest"
)

// The tests in integration/drivers run the plugin inside golangci-lint.

func TestInlineSettingsJoinTheFile(t *testing.T) {
	dir := checktest.Module(t, "-- .startuplint.yaml --\ndisable: [early-ready, empty-wait]\npolls: [a.F]\n")
	made, err := newLinter(map[string]any{"enable": []string{"early-ready"}, "polls": []string{"b.G"}, "severity": "note"})
	require.NoError(t, err)
	s, err := made.(linter).settingsFor(dir)
	require.NoError(t, err)
	on, err := check.Select(s)
	require.NoError(t, err)
	assert.True(t, on.Has(check.EarlyReady))
	assert.False(t, on.Has(check.EmptyWait))
	assert.Equal(t, check.Note, on[check.UnsyncedRead])
	assert.Equal(t, []string{"a.F", "b.G"}, s.Polls)
}

func TestMistakenInlineSettings(t *testing.T) {
	_, err := newLinter(map[string][]string{"enabel": {"cache-lag"}})
	assert.ErrorContains(t, err, `did you mean "enable"?`)
	_, err = newLinter(map[string][]string{"enable": {"cachelag"}})
	assert.ErrorContains(t, err, `did you mean "cache-lag"?`)
	_, err = newLinter(map[string]string{"baseline": "accepted.json"})
	assert.ErrorContains(t, err, "name the baseline in .startuplint.yaml")
	_, err = newLinter(map[string]bool{"enable": true})
	assert.ErrorContains(t, err, "takes a list")
}
