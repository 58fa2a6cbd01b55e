package informersync

import (
	"fmt"

	"github.com/startuplint/startuplint/internal/check"
	"github.com/startuplint/startuplint/internal/flow"
	"github.com/startuplint/startuplint/internal/harm"
	"github.com/startuplint/startuplint/internal/managers"
	"github.com/startuplint/startuplint/internal/report"
	"github.com/startuplint/startuplint/internal/world"
)

// endlessWait reports a wait for a manager's cache, election or runnable, which holds back the Start that would end it.
func endlessWait(m *managers.Manager) (findings []report.Finding) {
	for _, hang := range m.Hangs() {
		wait := hang.Wait.Step
		subject, end := "the cache", harm.Harm{Level: harm.Lasts, Does: "hang", At: wait}
		if wait.Kind == world.Await {
			subject = "a runnable"
		} else if managers.IsElection(wait) {
			subject = "the election"
		}
		if wait.Siblings().Any(expires) {
			if end.Does = "only time out"; flow.ConsequenceOf(wait, flow.Failure(wait)).Ignored() {
				end.Level = harm.Heals
			}
		}
		findings = append(findings, report.Finding{
			Check: check.ManagerNotStarted, At: hang.Wait.UpwardFrom(hang.Fork), Cause: wait, Path: hang.Wait, Harm: end,
			Message: fmt.Sprintf("%s waits for %s before the %s starts, so it can %s; wait in a Runnable or on a goroutine of its own",
				wait.Func().ShortName(), subject, m.Title, end.Does),
			Trace: append(report.Route(hang.Wait.Steps()),
				report.At(wait, "cannot succeed until the %s has started", m.Title), report.At(hang.Start.Step, "it starts only here")),
		})
	}
	return findings
}

func expires(step *world.Step) bool { return step.Deadline != nil && step.Deadline.Expires() }
