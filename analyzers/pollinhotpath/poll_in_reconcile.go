package pollinhotpath

import (
	"github.com/startuplint/startuplint/internal/check"
	"github.com/startuplint/startuplint/internal/harm"
	"github.com/startuplint/startuplint/internal/polls"
	"github.com/startuplint/startuplint/internal/report"
)

// pollInReconcile reports a reconciler or queue worker that waits where it could requeue.
func pollInReconcile(w *polls.Wait) (findings []report.Finding) {
	for _, worker := range w.Workers() {
		f := finding(check.PollInReconcile, worker, harm.OfWorker(worker), report.At(worker.Dequeue(), "takes an item from the queue"))
		f.Message = waits(worker.Top.Step, w) + " while other items wait for its worker; return and requeue the item after a delay"
		findings = append(findings, f)
	}
	return findings
}
