package replay

import (
	"slices"

	"github.com/startuplint/startuplint/internal/ir"
)

// A relay carries an order to other goroutines. It works backwards from the step in question, since the code behind a
// barrier can be most of the program.
type relay struct {
	*Order
	signalled map[*Object]bool
	behind    map[relayedFrame]bool
}

type relayedFrame struct {
	frame *Frame
	hops  int
}

// maxHops bounds the chain of goroutines through which order is passed on.
const maxHops = 3

// Relay extends the order to the code that waits for a channel, group, condition or gate which is signalled behind a
// barrier, and to the code that is skipped until a variable is set there.
func (o *Order) Relay() *Order {
	if o.relay == nil {
		o.relay = &relay{Order: o, signalled: map[*Object]bool{}, behind: map[relayedFrame]bool{}}
	}
	return o
}

// Guard counts the code that waits for an object, or is skipped until it is set, as being behind a barrier.
func (o *Order) Guard(object *Object) { o.Relay().relay.signalled[object] = true }

// MayCover reports whether any path to the step passes a barrier or a guard.
func (o *Order) MayCover(step *Step) bool { return o.Relay().relay.follows(step, 0) }

// holds reports whether something in the step's frame holds it back until a barrier has been passed.
func (r *relay) holds(step *Step, hops int) bool {
	list := r.world.holdsOf(step.Frame).list
	r.world.work += len(list) / 8
	return !step.Outside() && slices.ContainsFunc(list, func(h hold) bool {
		if signalled, ok := r.signalled[h.object]; ok || len(r.barriers) == 0 {
			return signalled && h.applies(step)
		}
		return h.applies(step) && r.isSignalled(h.object, hops)
	})
}

func (r *relay) isSignalled(object *Object, hops int) bool {
	if answer, ok := r.signalled[object]; ok {
		return answer
	}
	if takes := object.Steps.Of(Dequeue); len(takes) > 0 {
		return r.isFedLate(object, takes)
	}
	r.signalled[object] = false
	answer := object.Steps.Any(func(s *Step) bool {
		switch s.Kind {
		case Launch:
			return r.Passes(s.Callee) || r.follows(s, hops+1)
		case Signal:
			return r.follows(s, hops+1)
		case Write:
			// Far from the barrier, a write says nothing about it.
			return s.Stored() != ir.IsZero && r.follows(s, maxHops)
		}
		return false
	})
	r.signalled[object] = answer
	return answer
}

// isFedLate reports whether a work queue stays empty until a barrier has been passed.
func (r *relay) isFedLate(queue *Object, takes Steps) bool {
	// What a worker enqueues comes after an item that it took.
	r.signalled[queue] = true
	scopes, adds := Above(takes, InScope), r.Paths(queue.Steps.Of(Enqueue))
	r.signalled[queue] = slices.ContainsFunc(adds, func(add *Path) bool { return add.Has(r.coversDirectly) }) &&
		!slices.ContainsFunc(adds, func(add *Path) bool { return !add.Covered && scopes[add.Scope] })
	clear(r.behind)
	return r.signalled[queue]
}

// follows reports whether any path to the step passes a barrier.
func (r *relay) follows(step *Step, hops int) bool {
	if r.coversDirectly(step) || hops < maxHops && r.holds(step, hops) {
		return true
	}
	r.world.work++
	key := relayedFrame{step.Frame, hops}
	answer, ok := r.behind[key]
	if !ok {
		r.behind[key] = false
		answer = step.Frame.Callers.Any(func(caller *Step) bool { return r.follows(caller, hops) })
		r.behind[key] = answer
	}
	return answer
}

// A hold keeps code from running until an object is signalled or set.
type hold struct {
	object *Object
	at     *Step
	// outcome is what the frame does while a tested variable is unset. It is nil for a wait, which holds all that follows.
	outcome *ir.Outcome
}

func (h hold) applies(step *Step) bool {
	if h.outcome == nil {
		return h.at.Precedes(step)
	}
	return h.outcome.Skips(step.Ref)
}

// frameHolds is what holds back the code of one frame, and of its callers.
type frameHolds struct {
	list []hold
	// awaited holds what the frame waits for, and answers what it returns while a variable is unset.
	awaited Value
	answers []answer
}

type answer struct {
	object  *Object
	verdict Verdict
}

// maxAnswers bounds the variables that one function's result is taken to stand for.
const maxAnswers = 16

func (w *World) holdsOf(frame *Frame) *frameHolds {
	if frame.holds != nil {
		return frame.holds
	}
	h := &frameHolds{}
	frame.holds = h
	for _, step := range frame.Steps {
		switch {
		case step.Kind == TestSync && step.Object != nil:
			h.test(w.Consequence(step, Failure(step)), step.Object)
		case (step.Kind == Await || step.Kind == Dequeue) && step.Object != nil:
			h.await(step, step.Object)
		case step.Kind == Read && step.Object.written:
			truth, ok := step.Object.FirstValue()
			if !ok {
				truth = ir.IsZero
			}
			h.test(w.Consequence(step, Verdict{Truth: truth}), step.Object)
		case step.Kind == Call && !step.Outside():
			h.inherit(w, step)
		}
	}
	return h
}

func (h *frameHolds) inherit(w *World, call *Step) {
	callee := w.holdsOf(call.Callee)
	for _, object := range callee.awaited {
		h.await(call, object)
	}
	for _, a := range callee.answers {
		switch call.Via {
		case Condition:
			h.await(call, a.object)
		case Direct:
			h.test(w.Consequence(call, a.verdict), a.object)
		}
	}
}

func (h *frameHolds) await(at *Step, object *Object) {
	h.list = append(h.list, hold{object: object, at: at})
	h.awaited = h.awaited.with(Value{object})
}

func (h *frameHolds) test(c *Consequence, flag *Object) {
	if c.Outcome == nil {
		return
	}
	if c.Step.AwaitsChange(c.Outcome) {
		h.await(c.Step, flag)
		return
	}
	if c.Outcome.SkipsAny() {
		h.list = append(h.list, hold{flag, c.Step, c.Outcome})
	}
	if verdict, ok := c.Returned(); ok && verdict.Truth != ir.Unknown && len(h.answers) < maxAnswers {
		h.answers = append(h.answers, answer{flag, verdict})
	}
}

// AwaitsChange reports whether the outcome keeps a loop turning that pauses or waits.
func (s *Step) AwaitsChange(outcome *ir.Outcome) bool {
	if !s.InLoop() {
		return false
	}
	pauses := s.Frame.Steps.Where(func(pause *Step) bool {
		return (pause.Kind == Sleep || pause.Kind == Await && pause.Op().Kind == ir.Call) && !outcome.Skips(pause.Ref)
	})
	if len(pauses) == 0 {
		return false
	}
	loop, ok := s.Func().LoopAround(s.Ref)
	return ok && slices.ContainsFunc(loop.Exits(), outcome.Depends) && pauses.Any(func(pause *Step) bool { return loop.Holds(pause.Ref) })
}
