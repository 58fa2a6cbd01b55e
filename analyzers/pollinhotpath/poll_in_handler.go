package pollinhotpath

import (
	"fmt"
	"time"

	"github.com/startuplint/startuplint/internal/check"
	"github.com/startuplint/startuplint/internal/ir"
	"github.com/startuplint/startuplint/internal/known"
	"github.com/startuplint/startuplint/internal/report"
	"github.com/startuplint/startuplint/internal/world"
)

// pollInHandler reports an informer's event handler that polls or sleeps, and so holds up every later event.
func pollInHandler(w *wait) []report.Finding {
	// A wait for a cache or a gate holds the handler up only once.
	if w.form == retry || w.form == gateWait || w.form == cacheWait || w.form == pacing && 0 < w.interval && w.interval < briefPause {
		return nil
	}
	return w.blocked(func(c *chain) bool { return handlesEvents(c.Frame) && !w.isSetup(c) }, func(use, handler *chain) report.Finding {
		added := handler.Frame.Callers.Where(isEvent).First()
		if added != nil {
			added = added.Handler.Added
		}
		finding := w.finding(use, handler, report.At(added, "adds the event handler"))
		finding.Check, finding.At = check.PollInHandler, append(finding.At, added)
		finding.Message = fmt.Sprintf("the event handler in %s %s%s, and holds up every later event of its informer; "+
			"enqueue a key, and let a worker requeue until it can go on", handler.Func().ShortName(), w.verb(), w.through(handler.Step))
		return finding
	})
}

// A loop that pauses for less than briefPause only spreads its work out.
const briefPause = 100 * time.Millisecond

// maxEventDistance bounds the functions between a handler and a wait that has nothing to do with its event.
const maxEventDistance = 3

// isSetup reports whether a bounded wait far below a handler is for something that no event has a part in. Such a thing
// is set up once.
func (w *wait) isSetup(handler *chain) bool {
	if w.form != poll || w.worst == 0 || handler.steps().Distance() <= maxEventDistance {
		return false
	}
	values, steps := w.conditions, handler.upward()
	for i, step := range steps[:len(steps)-1] {
		params := parametersOf(step.Func(), values)
		if !needsArgument(step.Func(), params) {
			return true
		}
		if steps[i+1].Via != world.Direct {
			break
		}
		values = arguments(steps[i+1], params)
	}
	return false
}

// parametersOf returns the parameters and captured variables that values are computed from.
func parametersOf(fn *ir.Func, values []ir.Ref) (params []int64) {
	fn.Sources(values, func(ref ir.Ref) bool {
		op := &fn.Ops[ref]
		if op.Class == ir.Context || op.Class == ir.Logger {
			return false
		}
		if op.Kind == ir.Param {
			params = append(params, op.Number)
		}
		return true
	})
	return params
}

func isEvent(step *world.Step) bool { return step.Via == world.Event }

func handlesEvents(frame *world.Frame) bool {
	return frame.Func.Duty == known.HandlesEvents || frame.Callers.Any(isEvent)
}
