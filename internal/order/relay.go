package order

import (
	"slices"

	"github.com/startuplint/startuplint/internal/flow"
	"github.com/startuplint/startuplint/internal/ir"
	"github.com/startuplint/startuplint/internal/world"
)

// A relay carries an order to other goroutines. It works backwards from the step in question, since the code behind a
// barrier can be most of the program.
type relay struct {
	*Order
	signalled map[*world.Object]bool
	behind    map[relayedFrame]bool
}

type relayedFrame struct {
	frame *world.Frame
	hops  int
}

// maxHops bounds the chain of goroutines through which order is passed on.
const maxHops = 3

// Relay extends the order to the code that waits for a channel, group, queue, condition or gate which is signalled behind a
// barrier, and to the code that is skipped until a variable is set there.
func (o *Order) Relay() *Order {
	if o.relay == nil {
		o.relay = &relay{Order: o, signalled: map[*world.Object]bool{}, behind: map[relayedFrame]bool{}}
	}
	return o
}

// Guard counts the code that waits for an object, or is skipped until it is set, as being behind a barrier.
func (o *Order) Guard(object *world.Object) { o.Relay().relay.signalled[object] = true }

// holds reports whether something in the step's frame holds it back until a barrier has been passed.
func (r *relay) holds(step *world.Step, hops int) bool {
	list := r.world.holdsOf(step.Frame).list
	r.world.work += len(list) / 8
	return !step.Outside() && slices.ContainsFunc(list, func(h hold) bool {
		if signalled, ok := r.signalled[h.object]; ok || len(r.barriers) == 0 {
			return signalled && h.applies(step)
		}
		return h.applies(step) && r.isSignalled(h.object, hops)
	})
}

func (r *relay) isSignalled(object *world.Object, hops int) bool {
	if answer, ok := r.signalled[object]; ok {
		return answer
	}
	r.signalled[object] = false
	answer := object.Steps.Any(func(s *world.Step) bool {
		switch s.Kind {
		case world.Launch:
			return r.Passes(s.Callee) || r.follows(s, hops+1)
		case world.Signal, world.Enqueue:
			return r.follows(s, hops+1)
		case world.Write:
			// Far from the barrier, a write says nothing about it.
			return s.Stored() != ir.IsZero && r.follows(s, maxHops)
		}
		return false
	})
	r.signalled[object] = answer
	return answer
}

// follows reports whether any path to the step passes a barrier.
func (r *relay) follows(step *world.Step, hops int) bool {
	if r.coversDirectly(step) || hops < maxHops && r.holds(step, hops) {
		return true
	}
	r.world.work++
	key := relayedFrame{step.Frame, hops}
	answer, ok := r.behind[key]
	if !ok {
		r.behind[key] = false
		answer = step.Frame.Callers.Any(func(caller *world.Step) bool { return r.follows(caller, hops) })
		r.behind[key] = answer
	}
	return answer
}

// A hold keeps code from running until an object is signalled or set.
type hold struct {
	object *world.Object
	at     *world.Step
	// outcome is what the frame does while a tested variable is unset. It is nil for a wait, which holds all that follows.
	outcome *ir.Outcome
}

func (h hold) applies(step *world.Step) bool {
	if h.outcome == nil {
		return h.at.Precedes(step)
	}
	return h.outcome.Skips(step.Ref)
}

// frameHolds is what holds back the code of one frame, and of its callers.
type frameHolds struct {
	list []hold
	// passedOn holds the tests whose answer the frame only returns.
	passedOn []hold
	// awaited holds what the frame waits for, and answers what it returns while a variable is unset.
	awaited []*world.Object
	answers []flagAnswer
}

type flagAnswer struct {
	object  *world.Object
	verdict flow.Answer
}

// maxAwaited bounds the objects that a call is taken to wait for.
const maxAwaited = 12

// maxAnswers bounds the variables that one function's result is taken to stand for.
const maxAnswers = 16

func (w *Graph) holdsOf(frame *world.Frame) *frameHolds {
	if w.holds[frame] != nil {
		return w.holds[frame]
	}
	h := &frameHolds{}
	w.holds[frame] = h
	for _, step := range frame.Steps {
		switch {
		case step.Kind == world.TestSync && step.Object != nil:
			h.test(flow.ConsequenceOf(step, flow.Failure(step)), step.Object)
		case (step.Kind == world.Await || step.Kind == world.Dequeue) && step.Object != nil:
			h.await(step, step.Object)
		case step.Kind == world.Read && step.Object.Written:
			truth, ok := step.Object.FirstValue()
			if !ok {
				truth = ir.IsZero
			}
			h.test(flow.ConsequenceOf(step, flow.Answer{Truth: truth}), step.Object)
		case step.Kind == world.Call && !step.Outside():
			h.inherit(w, step)
		}
	}
	return h
}

func (h *frameHolds) inherit(w *Graph, call *world.Step) {
	callee := w.holdsOf(call.Callee)
	for _, object := range callee.awaited {
		h.await(call, object)
	}
	for _, a := range callee.answers {
		switch call.Via {
		case world.Condition:
			h.await(call, a.object)
		case world.Direct:
			h.test(flow.ConsequenceOf(call, a.verdict), a.object)
		}
	}
}

func (h *frameHolds) await(at *world.Step, object *world.Object) {
	h.list = append(h.list, hold{object: object, at: at})
	if len(h.awaited) < maxAwaited && !slices.Contains(h.awaited, object) {
		h.awaited = append(h.awaited, object)
	}
}

func (h *frameHolds) test(c *flow.Consequence, flag *world.Object) {
	if c.Outcome == nil {
		return
	}
	if flow.AwaitsChange(c.Step, c.Outcome) || c.Outcome.SkipsAny() && len(c.Outcome.Returns()) == 0 && !c.Step.Func().Is(ir.NeverReturns) {
		h.await(c.Step, flag)
		return
	}
	if c.Outcome.SkipsAny() {
		h.list = append(h.list, hold{flag, c.Step, c.Outcome})
	}
	if verdict, ok := c.Returned(); ok && verdict.Truth != ir.Unknown && len(h.answers) < maxAnswers {
		h.passedOn = append(h.passedOn, hold{flag, c.Step, c.Outcome})
		h.answers = append(h.answers, flagAnswer{flag, verdict})
	}
}
