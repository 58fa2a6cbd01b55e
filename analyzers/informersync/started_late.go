package informersync

import (
	"fmt"

	"github.com/startuplint/startuplint/internal/caches"
	"github.com/startuplint/startuplint/internal/check"
	"github.com/startuplint/startuplint/internal/harm"
	"github.com/startuplint/startuplint/internal/report"
)

// startedLate reports a wait for an informer that holds back the informer's only start.
func startedLate(c *judged) []report.Finding {
	wait, start := c.Deadlock()
	if wait == nil {
		return nil
	}
	return []report.Finding{{
		Check: check.NeverStarted, At: start.Upward(), Cause: wait.Step, Use: wait.Step, Subject: c.Name,
		Harm: harm.Harm{Level: harm.Lasts, Does: "wait for ever", At: wait.Step},
		Message: fmt.Sprintf("this start comes only after the wait in %s, which cannot succeed without it; start the informers first",
			wait.Step.Func().ShortName()),
		Trace: append(report.Route(wait.Steps()),
			report.At(wait.Step, "waits for %s", caches.Title(c.Informer)), report.At(start.Step, "starts it only here")),
	}}
}
