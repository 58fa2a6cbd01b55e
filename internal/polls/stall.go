package polls

import (
	"slices"
	"time"

	"github.com/startuplint/startuplint/internal/flow"
	"github.com/startuplint/startuplint/internal/ir"
	"github.com/startuplint/startuplint/internal/known"
	"github.com/startuplint/startuplint/internal/order"
	"github.com/startuplint/startuplint/internal/world"
)

// A Stall is a caller that a wait holds up, although others depend on it.
type Stall struct {
	*Wait
	// Top leads from that caller down to the wait. Use is the part of it whose top makes the mistake.
	Top, Use *flow.Stack
	// Shares tells that one edit to the wait itself mends this use and the others.
	Shares bool
}

// Lines lists the calls from the use upwards.
func (s Stall) Lines() world.Steps {
	upward := s.Top.Upward()
	return upward[len(s.Use.Steps())-1:]
}

// A loop that pauses for less than briefPause only spreads its work out.
const briefPause = 100 * time.Millisecond

// Handlers returns the event handlers of informers that the wait holds up. A wait for a cache, a gate or a channel does
// so only once.
func (w *Wait) Handlers() []Stall {
	spreadsWork := w.Form == Pacing && 0 < w.Interval && w.Interval < briefPause
	if !w.Is(Poll, Pacing, Sleep) || spreadsWork {
		return nil
	}
	return w.stalls(func(s *flow.Stack) bool { return handlesEvents(s) && !w.isSetup(s) })
}

func handlesEvents(s *flow.Stack) bool {
	return s.Func().Duty == known.HandlesEvents || s.Frame.Callers.Any(isEvent)
}

func isEvent(step *world.Step) bool { return step.Via == world.Event }

// Added returns the step that adds the stall's event handler, or nil.
func (s Stall) Added() *world.Step {
	if launch := s.Top.Frame.Callers.Where(isEvent).First(); launch != nil && launch.Handler != nil {
		return launch.Handler.Added
	}
	return nil
}

// maxEventDistance bounds the functions between a handler and a wait that has nothing to do with its event.
const maxEventDistance = 3

// isSetup reports whether a bounded wait far below a handler is for something that no event has a part in. Such a thing
// is set up once.
func (w *Wait) isSetup(handler *flow.Stack) bool {
	isFar := handler.Steps().Distance() > maxEventDistance
	return isFar && w.Form == Poll && w.Worst > 0 && !w.isForItem(handler)
}

// IsForItem reports whether the condition depends on an argument of the stalled function, such as its event.
func (s Stall) IsForItem() bool { return s.isForItem(s.Top) }

func (w *Wait) isForItem(top *flow.Stack) bool {
	in := w.inputs()
	for _, call := range top.Upward()[1:] {
		if !in.HasArgument() && !in.HasCapture() {
			return false
		}
		if call.Via != world.Direct {
			return true
		}
		in = in.At(call)
	}
	return in.HasArgument()
}

// IsCertain reports whether each call of the stalled function gets to the wait, unless a guard above it returns.
func (s Stall) IsCertain() bool {
	return !s.Top.Steps().Any(func(step *world.Step) bool {
		fn := step.Func()
		return slices.ContainsFunc(fn.Returns(), func(ret ir.Ref) bool {
			return fn.Ops[ret].Line >= step.Op().Line && !fn.Dominates(step.Ref, ret)
		})
	})
}

// Workers returns the reconcilers and queue workers that the wait holds up.
func (w *Wait) Workers() []Stall {
	pacesWorker := w.Form == Pacing && dequeueBefore(w.Step) != nil
	if !w.Is(Poll, Pacing, Sleep, Cache) || pacesWorker {
		return nil
	}
	return w.stalls(func(s *flow.Stack) bool { return s.Func().Duty == known.Reconciles || dequeueBefore(s.Step) != nil })
}

// Dequeue returns the step at which the stall's worker takes its item, or nil.
func (s Stall) Dequeue() *world.Step { return dequeueBefore(s.Top.Step) }

func dequeueBefore(step *world.Step) *world.Step {
	return step.Frame.Of(world.Dequeue).Where(func(s *world.Step) bool { return step.Func().Dominates(s.Ref, step.Ref) }).First()
}

// stalls finds, for each use of the wait, the nearest caller that must not be held up.
func (w *Wait) stalls(matters func(*flow.Stack) bool) (stalls []Stall) {
	own := w.stack()
	if matters(own) {
		return []Stall{{Wait: w, Top: own, Use: own}}
	}
	uses := w.uses(own, 0)
	for _, use := range uses {
		if top := use.Nearest(func(s *flow.Stack) bool { return matters(s) && !w.isRepeat(s) }); top != nil {
			stalls = append(stalls, Stall{Wait: w, Top: top, Use: use})
		}
	}
	if mostStall := 2*len(stalls) > len(uses); mostStall && !slices.ContainsFunc(stalls, Stall.choosesToWait) {
		for i := range stalls {
			stalls[i].Shares = true
		}
	}
	return stalls
}

// choosesToWait reports whether the use is a mistake of its own: a call of another package's function or, somewhere
// below the stalled one, of a function whose job it is to wait.
func (s Stall) choosesToWait() bool {
	return s.Use.Func().Package != s.Func().Package || s.Use != s.Top && known.SaysWait(s.Func().ShortName())
}

// isRepeat reports whether the stack has always been through the same poll already, which then ends at once.
func (w *Wait) isRepeat(stack *flow.Stack) bool {
	if w.Form != Poll {
		return false
	}
	at := siteOf(w.Step)
	if w.passed[at] == nil {
		w.passed[at] = w.graph.Behind(w.twins[at]...)
	}
	return w.passed[at].Along(stack.Path()).Verdict == order.Ordered
}

// uses returns the places at which a wait is one mistake each: the calls of a helper that several places share, or
// else the wait itself.
func (w *Wait) uses(s *flow.Stack, depth int) (uses []*flow.Stack) {
	callers := s.Callers()
	isHelper := s.Below == nil || known.SaysWait(s.Func().ShortName())
	if !isHelper || depth == maxHelpers || len(callers) == 0 {
		return []*flow.Stack{s}
	}
	for _, caller := range callers {
		uses = append(uses, w.uses(caller, depth+1)...)
	}
	if slices.Equal(uses, callers) && s.Func().Package == uses[0].Func().Package && !w.isShared(s.Func()) {
		return []*flow.Stack{s}
	}
	return uses
}

// isShared reports whether a function is called from more than one place.
func (s *survey) isShared(fn *ir.Func) bool {
	if s.shared != nil {
		return s.shared[fn]
	}
	s.shared = map[*ir.Func]bool{}
	first := map[*ir.Func]site{}
	for _, call := range s.graph.Steps(world.Call).Where(func(call *world.Step) bool { return !call.Outside() }) {
		if other, ok := first[call.Callee.Func]; !ok {
			first[call.Callee.Func] = siteOf(call)
		} else if other != siteOf(call) {
			s.shared[call.Callee.Func] = true
		}
	}
	return s.shared[fn]
}
