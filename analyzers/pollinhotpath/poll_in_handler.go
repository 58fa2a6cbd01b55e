package pollinhotpath

import (
	"github.com/startuplint/startuplint/internal/check"
	"github.com/startuplint/startuplint/internal/harm"
	"github.com/startuplint/startuplint/internal/polls"
	"github.com/startuplint/startuplint/internal/report"
)

// pollInHandler reports an informer's event handler that polls or sleeps, and so holds up every later event.
func pollInHandler(w *polls.Wait) (findings []report.Finding) {
	for _, handler := range w.Handlers() {
		f := finding(check.PollInHandler, handler, harm.OfHandler(handler), report.At(handler.Added(), "adds the event handler"))
		f.At = append(f.At, handler.Added())
		wrong := "the event handler in " + waits(handler.Top.Step, w)
		f.Message = report.Fit(check.PollInHandler,
			wrong+", and holds up every later event of its informer; enqueue a key, and let a worker requeue until it can go on",
			wrong+", and holds up later events; queue a key for a worker")
		findings = append(findings, f)
	}
	return findings
}
