package pollinhotpath

import (
	"fmt"

	"github.com/startuplint/startuplint/internal/check"
	"github.com/startuplint/startuplint/internal/known"
	"github.com/startuplint/startuplint/internal/replay"
)

// pollInHandler reports an informer's event handler that polls or sleeps, and so holds up every later event.
func pollInHandler(w *wait) []replay.Finding {
	if w.form == retry || w.form == gateWait || w.form == cacheWait && w.followsStart() {
		return nil
	}
	return w.blocked(func(c *chain) bool { return handlesEvents(c.Frame) }, func(use, handler *chain) replay.Finding {
		added := handler.Frame.Callers.Where(isEvent).First()
		if added != nil {
			added = added.Handler.Added
		}
		finding := w.finding(use, handler, added.Note("adds the event handler"))
		finding.Check, finding.At = check.PollInHandler, append(finding.At, added)
		finding.Message = fmt.Sprintf("the event handler in %s %s%s, and holds up every later event of its informer; "+
			"enqueue a key, and let a worker requeue until it can go on", replay.ShortName(handler.Func()), w.verb(), w.through(handler.Step))
		return finding
	})
}

// followsStart reports whether the function has just started an informer, which it then waits for once and by design.
func (w *wait) followsStart() bool {
	return w.Frame.Steps.Any(func(s *replay.Step) bool {
		starts := s.Kind == replay.Start || s.Kind == replay.Launch && len(s.Callee.Of(replay.Start)) > 0
		return starts && s.Precedes(w.Step)
	})
}

func isEvent(step *replay.Step) bool { return step.Via == replay.Event }

func handlesEvents(frame *replay.Frame) bool {
	return frame.Func.Duty == known.HandlesEvents || frame.Callers.Any(isEvent)
}
