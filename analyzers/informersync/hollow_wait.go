package informersync

import (
	"github.com/startuplint/startuplint/internal/check"
	"github.com/startuplint/startuplint/internal/harm"
	"github.com/startuplint/startuplint/internal/managers"
	"github.com/startuplint/startuplint/internal/report"
	"github.com/startuplint/startuplint/internal/world"
)

// hollowWait reports readiness that stands on a wait for a manager's cache, which has no informers yet.
func hollowWait(m *managers.Manager) (findings []report.Finding) {
	for _, wait := range m.HollowWaits() {
		findings = append(findings, report.Finding{
			Check: check.EmptyWait, At: wait.Upward(), Cause: wait.Step,
			Harm: harm.Harm{Level: harm.Heals, Does: "report ready before it has listed anything", At: wait.Step},
			Message: "readiness stands on this wait, but the cache has no informers until the controllers run, so it waits for nothing; " +
				"call GetInformer for their kinds before Start",
			Trace: []report.Note{
				report.At(m.TasksFor(world.Reconciler)[0].Added, "a controller requests its informers only once it has the lead"),
				report.At(wait.Step, "covers only the informers requested so far"),
				report.At(m.TasksFor(world.ReadyCheck)[0].Added, "the ready check passes once the wait has ended"),
			},
		})
	}
	return findings
}
