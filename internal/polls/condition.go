package polls

import (
	"slices"

	"github.com/startuplint/startuplint/internal/flow"
	"github.com/startuplint/startuplint/internal/ir"
	"github.com/startuplint/startuplint/internal/known"
	"github.com/startuplint/startuplint/internal/order"
	"github.com/startuplint/startuplint/internal/world"
)

// A Condition is what a wait waits for.
type Condition struct {
	Course Course
	// Setters are the steps of the program that can make it true.
	Setters world.Steps
	// variables are the variables, channels and groups that it looks at, and informers those whose sync it asks for.
	variables []*world.Object
	informers []*world.Informer
	// asksOutside tells that a part of it is not the program's own state.
	asksOutside bool
}

// A Course tells how a condition changes over time. Of one with several parts, it is the greatest.
type Course uint8

// The courses.
const (
	// Opaque conditions are decided by code that is out of sight.
	Opaque Course = iota
	// Latched conditions are state of the program that is set and then stays.
	Latched
	// External conditions are about a file, a process or a peer.
	External
	// Changing conditions come and go, as "a leader is known" does, and as all that an API server says.
	Changing
)

// Condition returns what the wait waits for.
func (w *Wait) Condition() *Condition {
	if w.condition != nil {
		return w.condition
	}
	w.condition = &Condition{}
	asked := slices.Concat(w.awaited, w.Siblings().Of(world.Call, world.TestSync, world.WaitSync))
	if w.Kind == world.Sleep && w.Form != Signal {
		asked = append(flow.Behind(w.Frame, w.conditions), w.Step)
	}
	var callees []*world.Frame
	for _, step := range asked {
		if w.note(step); step.Kind == world.Call {
			callees = append(callees, step.Callee)
		}
	}
	world.Below(func(step *world.Step) bool {
		w.note(step)
		return step.Kind == world.Call
	}, callees...)
	return w.condition
}

// note adds a step that the condition takes.
func (w *Wait) note(s *world.Step) {
	c := w.condition
	switch {
	case s.Kind == world.Call && asksServer(s.Callee.Func), s.Kind == world.Sleep && asksServer(s.Func()):
		c.Course, c.asksOutside = Changing, true
	case s.Kind == world.Unseen && s.Op().Has(ir.Fallible):
		c.Course, c.asksOutside = max(c.Course, External), true
	case s.Kind == world.TestSync, s.Kind == world.WaitSync:
		c.Course = max(c.Course, Latched)
		if s.Informer != nil {
			c.informers = append(c.informers, s.Informer)
		}
	case s.Object == nil || slices.Contains(c.variables, s.Object):
	case s.Kind == world.Read:
		c.add(s.Object, s.Object.Steps.Of(world.Write), w.undoes)
	case s.Kind == world.Await && w.Form == Signal:
		c.add(s.Object, s.Object.Steps.Of(world.Signal, world.Launch), isPassing)
		if isReplaced(s) || bringsData(s) {
			c.Course = Changing
		}
	}
}

func asksServer(fn *ir.Func) bool {
	return slices.ContainsFunc(fn.Ops, func(op ir.Op) bool { return op.Role == known.APIRead })
}

func (c *Condition) add(variable *world.Object, setters world.Steps, changes func(*world.Step) bool) {
	if len(setters) == 0 {
		return
	}
	c.variables, c.Setters, c.Course = append(c.variables, variable), append(c.Setters, setters...), max(c.Course, Latched)
	if c.Course != Changing && setters.Any(changes) {
		c.Course = Changing
	}
}

// isSettled reports whether the condition is true before the stack is entered, because start-up has waited for it.
func (w *Wait) isSettled(stack *flow.Stack) bool {
	c := w.Condition()
	if c.Course != Latched || len(c.variables)+len(c.informers) != 1 {
		return false
	}
	promise := order.Promise{Waits: c.Setters}
	if len(c.informers) > 0 {
		promise.Waits = w.patientWaits(c.informers[0])
	} else if c.Setters.Any(world.Is(world.Write)) {
		promise.Variable = c.variables[0]
	} else {
		promise.Waits = c.variables[0].Steps.Of(world.Await, world.Signal).Where(func(s *world.Step) bool { return s.Func().Name != w.Func().Name })
	}
	why := w.graph.Readiness(promise).Of(stack.Step)
	// A wait that can time out settles nothing.
	return len(promise.Waits) > 0 && why.Verdict == order.Ordered && !why.Steps.Any(w.leadsToWait)
}

// patientWaits returns the waits for an informer that have no timeout.
func (w *Wait) patientWaits(informer *world.Informer) world.Steps {
	waits := informer.Steps.Of(world.WaitSync, world.TestSync)
	if informer.Factory != nil {
		waits = append(waits, informer.Factory.Steps.Of(world.WaitSync)...)
	}
	return waits.Where(func(s *world.Step) bool {
		wait := s.Siblings().Of(world.WaitSync).First()
		return wait != nil && wait.Deadline == nil && siteOf(s) != siteOf(w.Step)
	})
}

func (w *Wait) leadsToWait(step *world.Step) bool {
	return step.Func() == w.Func() || step.Frame.Callers.Any(func(call *world.Step) bool { return siteOf(call) == siteOf(w.Step) })
}
