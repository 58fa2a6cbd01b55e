package polls

import (
	"go/token"
	"slices"

	"github.com/startuplint/startuplint/internal/flow"
	"github.com/startuplint/startuplint/internal/ir"
	"github.com/startuplint/startuplint/internal/known"
	"github.com/startuplint/startuplint/internal/world"
)

// A Getter is a function with a result, or a request handler, that waits on each call for something that happens once.
// Its step is Use. Top is the caller that runs again and again or, if none is in sight, Use.
type Getter struct {
	Stall
	// Serves marks a request handler.
	Serves bool
	// Event is the step of an informer's handler that calls it, or nil.
	Event *world.Step
	// IsGeneral tells that the function with the wait in it waits for the same thing, whichever getter calls it.
	IsGeneral bool
}

// Getters returns the nearest getter on each way to the wait.
func (w *Wait) Getters() (getters []Getter) {
	if !w.Is(Poll, Signal, Cache, Gate) || w.Limit == Cancelled || w.Condition().Course == Changing {
		return nil
	}
	own := w.inputs()
	inputs := map[*world.Step]flow.Inputs{w.Step: own}
	w.stack().Climb(func(s *flow.Stack) bool {
		if s.Below != nil && s.Via != world.Direct {
			return false
		}
		if s.Below != nil {
			inputs[s.Step] = inputs[s.Below.Step].At(s.Step)
		}
		if len(inputs[s.Step].Own) > 0 || w.isPartOfRequest(s) || w.isProvokedAt(s.Step) {
			return false
		}
		getter, ok := w.getterAt(s, inputs[s.Step])
		if ok && !w.isSettled(s) {
			getter.IsGeneral = !own.HasArgument() && !own.HasCapture()
			getters = append(getters, getter)
		}
		return !ok
	})
	for i, g := range getters {
		getters[i].Shares = g.IsGeneral && slices.ContainsFunc(getters, func(other Getter) bool { return other.Use.Func() != g.Use.Func() })
	}
	return getters
}

// maxAskingDistance bounds the functions from a getter down to a poll of something outside the program.
const maxAskingDistance = 3

// isPartOfRequest reports whether the wait lies so far down that it is how a client makes any request.
func (w *Wait) isPartOfRequest(s *flow.Stack) bool {
	return w.Condition().Course == External && s.Steps().Distance() > maxAskingDistance
}

// Repeater returns the step that has the getter called again and again, or nil.
func (g Getter) Repeater() *world.Step {
	if g.Top == g.Use {
		return nil
	}
	if driver := driverOf(g.Top.Step); driver != nil && !g.Top.InLoop() {
		return driver.Origin()
	}
	return g.Top.Step
}

// inputs returns what the condition depends on. What a loop fetches on each turn is the question itself.
func (w *Wait) inputs() flow.Inputs {
	in := flow.InputsOf(w.Frame, w.conditions)
	if loop, ok := w.Func().LoopAround(w.Ref); ok && w.Kind == world.Sleep {
		in.Own, in.Picked = slices.DeleteFunc(in.Own, loop.Holds), slices.DeleteFunc(in.Picked, loop.Holds)
	}
	return in
}

func (w *Wait) getterAt(s *flow.Stack, in flow.Inputs) (Getter, bool) {
	g := Getter{Stall: Stall{Wait: w, Use: s, Top: s}, Serves: servesRequests(s.Frame)}
	if in.HasArgument() || !w.ownsLimit(s) || known.SaysStop(s.Func().ShortName()) {
		return g, false
	}
	if name := s.Func().ShortName(); g.Serves {
		// To wait is the job of some handlers, and a probe's wait holds up nobody.
		return g, !known.SaysWait(name) && !known.SaysReadinessProbe(name) && !s.Frame.Callers.Any((*world.Step).CallsProbe)
	}
	if !givesValue(s.Func()) || w.isVerdictOf(s.Func()) {
		return g, false
	}
	if handler := s.Nearest(handlesEvents); handler != nil {
		g.Event = handler.Step
	}
	hot := s.Nearest(func(c *flow.Stack) bool { return c != s && (c.InLoop() || isDriven(c.Step)) })
	switch {
	case hot != nil && !picksSubject(hot, s, in):
		g.Top = hot
		return g, true
	case hot != nil && !token.IsExported(ir.ShortName(s.Func().Receiver)):
		return g, false
	}
	return g, w.isOfferedAsGetter(s.Frame)
}

// isOfferedAsGetter reports whether callers out of sight will take the function for a cheap one.
func (w *Wait) isOfferedAsGetter(frame *world.Frame) bool {
	name := frame.Func.ShortName()
	if !frame.IsPublic() || known.SaysWait(name) || known.SaysStartup(name) || known.SaysMaker(name) {
		return false
	}
	// A channel is as likely to end one job, as that of a future does.
	return w.Form != Signal || w.Condition().Setters.Any(w.isBackground) || w.awaited.Any(saysReady)
}

func saysReady(await *world.Step) bool {
	return await.Kind == world.WaitSync || known.SaysReady(await.Func().NameOf(await.Op().Args[0]))
}

// isBackground reports whether a setter runs on a goroutine that its owner's constructor or start-up launches.
func (w *Wait) isBackground(setter *world.Step) bool {
	return w.graph.IsConcurrent(setter) && w.graph.IsUnasked(setter) && known.SaysStartup(setter.Func().ShortName())
}

func givesValue(fn *ir.Func) bool {
	if fn.Is(ir.Literal) || fn.Duty != known.NoDuty {
		return false
	}
	return slices.ContainsFunc(fn.Results, func(r ir.Result) bool { return r.Class != ir.Error })
}

// isVerdictOf reports whether all that a function tells is how its wait for caches or a channel has gone.
func (w *Wait) isVerdictOf(fn *ir.Func) bool {
	if !w.Is(Cache, Signal) || len(fn.Results) != 1 || fn.Results[0].Class != ir.Bool {
		return false
	}
	if w.Form == Signal {
		return fn == w.Func() && !slices.ContainsFunc(fn.Returns(), func(ret ir.Ref) bool { return fn.Truth(fn.Ops[ret].Args[0]) == ir.Unknown })
	}
	return !w.Frame.Steps.Any(func(s *world.Step) bool { return w.Precedes(s) && s.Reaches(world.Is(world.Get, world.List)) })
}

// ownsLimit reports whether the timeout, or the gate, is made within the call. One that the caller brings is its choice.
func (w *Wait) ownsLimit(getter *flow.Stack) bool {
	within := func(step *world.Step) bool {
		return getter.Steps().Any(func(s *world.Step) bool { return s.Func() == step.Func() })
	}
	if w.Form == Gate {
		return w.Informer.Steps.Of(world.Create).Any(func(create *world.Step) bool {
			madeOnce := len(create.Func().Conditions(create.Ref)) > 0 && len(create.Frame.Of(world.Write)) > 0
			return within(create) && !madeOnce
		})
	}
	if w.Form == Poll && takesTimeout(getter.Func()) {
		return false
	}
	if w.timer == nil && w.Form == Signal {
		return flow.Derives(w.Func(), w.Op().Args[0], func(op *ir.Op) bool { return op.Kind == ir.Call })
	}
	return w.timer == nil || w.timer.Made == nil || within(w.timer.Made)
}

func takesTimeout(fn *ir.Func) bool {
	return slices.ContainsFunc(fn.Ops, func(op ir.Op) bool {
		return op.Kind == ir.Param && op.Class == ir.Duration && op.Number < int64(fn.Params)
	})
}

// picksSubject reports whether a caller looks up, or makes, for each call what the getter waits on.
// The wait is then for one item.
func picksSubject(hot, getter *flow.Stack, in flow.Inputs) bool {
	calls := hot.Upward()
	for _, call := range calls[slices.Index(calls, getter.Step)+1:] {
		if call.Via != world.Direct {
			return false
		}
		in = in.At(call)
		isAnew := func(ref ir.Ref) bool { return call.Func().InLoop(ref) || !call.InLoop() }
		if slices.ContainsFunc(slices.Concat(in.Own, in.Picked), isAnew) {
			return true
		}
	}
	return !hot.InLoop() && in.HasArgument()
}

// isProvokedAt reports whether the step's function sets something going first, and so waits for its own doing.
func (w *Wait) isProvokedAt(step *world.Step) bool {
	if w.Form == Gate {
		return false
	}
	provokes := isAction
	if c := w.Condition(); c.Course == Latched && len(c.Setters) > 0 {
		setting := world.Above(c.Setters, func(s *world.Step) bool { return world.InScope(s) && s.Via != world.Once })
		provokes = func(s *world.Step) bool {
			return setting[s.Callee] || slices.Contains(c.Setters, s) || world.Is(world.Signal, world.Enqueue)(s)
		}
	}
	loop, inLoop := step.Func().LoopAround(step.Ref)
	return step.Frame.Steps.Any(func(s *world.Step) bool {
		if s.Via == world.Once || !s.Precedes(step) || inLoop && loop.Holds(s.Ref) {
			return false
		}
		return s.Reaches(provokes)
	})
}

func isAction(s *world.Step) bool {
	commands := s.Kind == world.Unseen && s.Op().Has(ir.Fallible) && !known.SaysQuestion(ir.ShortName(s.Op().Name))
	return commands || world.Is(world.Publish, world.Launch, world.Start, world.Signal, world.Enqueue)(s)
}

func servesRequests(frame *world.Frame) bool {
	return frame.Func.Duty == known.ServesRequests ||
		frame.Callers.Any(func(launch *world.Step) bool { return launch.Via == world.Request || launch.Via == world.Scrape })
}
