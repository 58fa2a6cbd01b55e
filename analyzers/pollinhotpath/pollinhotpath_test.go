package pollinhotpath_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/startuplint/startuplint/analyzers/pollinhotpath"
	"github.com/startuplint/startuplint/analyzers/settings"
	"github.com/startuplint/startuplint/internal/check"
	"github.com/startuplint/startuplint/internal/linttest"
)

// The programs share one run, because most of a run's time goes to loading the standard library.
func TestPrograms(t *testing.T) {
	withNotes := pollinhotpath.New(settings.Settings{Severity: "note"})
	findings := linttest.Run(t, withNotes, "pollinhotpath/getter/...", "pollinhotpath/forms/...",
		"pollinhotpath/hot/...", "pollinhotpath/handler/...", "pollinhotpath/lock/...", "pollinhotpath/correct/...")

	t.Run("each finding stands alone", func(t *testing.T) {
		for _, finding := range findings {
			linttest.AssertStandsAlone(t, finding)
			assert.NotEmpty(t, finding.Harm, finding.Message)
			assert.NotContains(t, finding.Message, "…")
		}
	})
	t.Run("getters that share a helper are the uses of one finding", func(t *testing.T) {
		i := slices.IndexFunc(findings, func(f check.Finding) bool { return strings.Contains(f.File, "reportedonce") })
		assert.Len(t, findings[i].Uses, 5)
	})
	t.Run("a trace leads from the hot caller to the poll", func(t *testing.T) {
		linttest.AssertTrace(t, findings, "hot/periodic/wrong", "wait.Until(a.announce", "a.region()", "wait.Poll(")
		linttest.AssertTrace(t, findings, "handler/database/wrong", "AddEventHandler(", "wiring.Bind(", "wait.PollImmediate(")
	})
	t.Run("a trace shows the lock, the poll and who is kept waiting", func(t *testing.T) {
		linttest.AssertTrace(t, findings, "lock/readlock/wrong", "d.mu.RLock()", "awaitAnswer(target", "time.Sleep(", "d.mu.Lock()")
	})
}

func TestPollInReconcileIsOptIn(t *testing.T) {
	const programs = "pollinhotpath/reconcile/..."
	findings := linttest.Run(t, pollinhotpath.New(settings.Settings{Enable: []string{"poll-in-reconcile"}}), programs)
	for _, finding := range findings {
		linttest.AssertStandsAlone(t, finding)
	}
	linttest.AssertTrace(t, findings, "reconcile/baresleep/wrong", "w.queue.Get()", "w.handle(key)", "time.Sleep(")
	linttest.AssertSilent(t, pollinhotpath.Analyzer, programs)
}

func TestDeclaredPoll(t *testing.T) {
	const programs = "pollinhotpath/declared/..."
	declared := pollinhotpath.New(settings.Settings{Polls: []string{"pollinhotpath/declared/framework.Insist"}})
	assert.Len(t, linttest.Run(t, declared, programs), 1)
	linttest.AssertSilent(t, pollinhotpath.Analyzer, programs)
}
