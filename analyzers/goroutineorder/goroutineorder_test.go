package goroutineorder_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/startuplint/startuplint/analyzers/goroutineorder"
	"github.com/startuplint/startuplint/analyzers/informersync"
	"github.com/startuplint/startuplint/analyzers/settings"
	"github.com/startuplint/startuplint/internal/linttest"
)

// The programs share one run, because most of a run's time goes to loading the standard library.
func TestPrograms(t *testing.T) {
	findings := linttest.Run(t, goroutineorder.New(settings.Settings{Severity: "note"}),
		"goroutineorder/earlyreporter/...", "goroutineorder/earlyreader/...", "goroutineorder/earlyready/...",
		"goroutineorder/sleepordering/...", "goroutineorder/launches/...", "goroutineorder/order/...",
		"goroutineorder/correct/...", "goroutineorder/harm/...", "goroutineorder/health", "goroutineorder/routing",
		"informersync/correct/addedlate")

	t.Run("each finding stands alone", func(t *testing.T) {
		for _, finding := range findings {
			linttest.AssertStandsAlone(t, finding)
		}
	})
	t.Run("a trace shows both launches, the write and the read", func(t *testing.T) {
		linttest.AssertTrace(t, findings, "earlyreporter/periodic/wrong",
			"go wait.Until(m.Probe", "m.checked = time.Now()", "go wait.Until(m.Report", "time.Since(m.checked)", "m.sink.Publish(")
		linttest.AssertTrace(t, findings, "launches/waitgroupgo/wrong",
			"group.Go(m.Probe)", "m.checked = time.Now()", "group.Go(m.Report)", "time.Since(m.checked)")
		linttest.AssertTrace(t, findings, "order/cond/wrong", "go v.fetch()", "v.licence = ", "go v.greet()", "v.licence.owner")
	})
	t.Run("a trace follows closures through another package", func(t *testing.T) {
		linttest.AssertTrace(t, findings, "earlyreporter/closures/wrong",
			"go wait.Until(s.listen", "p.heard = at", "go wait.Until(s.post", "fill(bulletin)", "diagnose()", "p.heard.Add(", "s.board.Pin(")
	})
	t.Run("a trace shows the sleep", func(t *testing.T) {
		linttest.AssertTrace(t, findings, "harm/sleep/wrong", "go e.listen(", "e.address = address", "time.Sleep(", "return e.address")
	})
	t.Run("a trace leads from the announcement to the read that trusts it", func(t *testing.T) {
		linttest.AssertTrace(t, findings, "harm/ready/wrong", "close(s.ready)", "s.stock = stock", "s.stock[item]")
	})
}

func TestDeclaredFramework(t *testing.T) {
	const programs, framework = "goroutineorder/declared/...", "goroutineorder/declared/framework"
	declared := goroutineorder.New(settings.Settings{
		Launchers:  []string{framework + ".Pool.Submit"},
		Waits:      []string{"(*" + framework + ".Pool).Drain"},
		Publishers: []string{framework + ".Emit"},
	})
	assert.Len(t, linttest.Run(t, declared, programs), 2)
	linttest.AssertSilent(t, goroutineorder.Analyzer, programs)
}

// One mistake gives one finding, and here informersync has the better remedy.
func TestStateThatAHandlerBuildsIsLeftToInformersync(t *testing.T) {
	const programs = "goroutineorder/handlerstate/..."
	assert.Len(t, linttest.Run(t, informersync.New(settings.Settings{Enable: []string{"handler-not-synced"}}), programs), 1)
	linttest.AssertSilent(t, goroutineorder.Analyzer, programs)
}
