package pollinhotpath

import (
	"fmt"

	"github.com/startuplint/startuplint/internal/check"
	"github.com/startuplint/startuplint/internal/known"
	"github.com/startuplint/startuplint/internal/report"
	"github.com/startuplint/startuplint/internal/world"
)

// pollInReconcile reports a reconciler or queue worker that waits where it could requeue.
func pollInReconcile(w *wait) []report.Finding {
	if w.form == retry || w.form == gateWait || w.form == pacing && dequeueBefore(w.Step) != nil {
		return nil
	}
	reconciles := func(c *chain) bool { return c.Func().Duty == known.Reconciles || dequeueBefore(c.Step) != nil }
	return w.blocked(reconciles, func(use, worker *chain) report.Finding {
		finding := w.finding(use, worker, report.At(dequeueBefore(worker.Step), "takes an item from the queue"))
		finding.Check = check.PollInReconcile
		finding.Message = fmt.Sprintf("%s %s%s while other items wait for its worker; return and requeue the item after a delay",
			worker.Func().ShortName(), w.verb(), w.through(worker.Step))
		return finding
	})
}

func dequeueBefore(step *world.Step) *world.Step {
	return step.Frame.Steps.Where(func(s *world.Step) bool {
		return s.Kind == world.Dequeue && step.Func().Dominates(s.Ref, step.Ref)
	}).First()
}
