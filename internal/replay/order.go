package replay

import (
	"slices"

	"github.com/startuplint/startuplint/internal/summary"
)

// An Order tells which steps come after a set of barriers, such as the waits for one informer.
//
// A step is behind a barrier if any path to it passes one first. Asking for every path would flag each wait in a loop or
// under an option, and the checks stay silent when in doubt.
type Order struct {
	world    *World
	barriers map[*Step]bool
	// passes holds each frame's steps that are barriers or call something with one.
	passes map[*Frame]Steps
	// guards holds each frame's tests that skip code while a barrier has not been passed.
	guards map[*Frame][]*summary.Outcome
	// through tells which edges carry a barrier up to the caller.
	through func(*Step) bool
	relayed map[*Object]bool
}

// After returns the order that the barriers give. A barrier inside a goroutine orders only what follows it there.
// One in a callback that unseen code holds counts from the moment that it is handed over.
func (w *World) After(barriers Steps) *Order {
	return w.order(barriers, func(s *Step) bool { return s.Kind != Launch })
}

// AfterLaunching is like After, but the launch of a goroutine counts as the barriers in it.
func (w *World) AfterLaunching(barriers Steps) *Order { return w.order(barriers, Anywhere) }

func (w *World) order(barriers Steps, through func(*Step) bool) *Order {
	o := &Order{
		world: w, through: through, barriers: map[*Step]bool{}, passes: map[*Frame]Steps{},
		guards: map[*Frame][]*summary.Outcome{}, relayed: map[*Object]bool{},
	}
	o.Add(barriers...)
	return o
}

// Add adds barriers.
func (o *Order) Add(barriers ...*Step) {
	for _, barrier := range barriers {
		if o.barriers[barrier] {
			continue
		}
		o.barriers[barrier] = true
		for work := (Steps{barrier}); len(work) > 0; work = work[1:] {
			frame := work[0].Frame
			if o.passes[frame] = append(o.passes[frame], work[0]); len(o.passes[frame]) == 1 {
				work = append(work, frame.Callers.Where(o.through)...)
			}
		}
	}
}

// Passes reports whether running the frame passes a barrier.
func (o *Order) Passes(frame *Frame) bool { return len(o.passes[frame]) > 0 }

// Covers reports whether a barrier comes before the step within its own frame. A call that is itself a barrier covers
// what it calls.
func (o *Order) Covers(step *Step) bool {
	if step.Callee != nil && o.barriers[step] {
		return true
	}
	return slices.ContainsFunc(o.passes[step.Frame], func(b *Step) bool { return b.Precedes(step) }) ||
		!step.Outside() && slices.ContainsFunc(o.guards[step.Frame], func(g *summary.Outcome) bool { return g.Skips(step.Ref) })
}

// Behind visits the steps that can follow a barrier, on its goroutine or on one launched afterwards.
func (o *Order) Behind(visit func(*Step)) {
	var callees []*Frame
	for _, frame := range o.frames() {
		for _, step := range frame.Steps {
			if !o.Covers(step) || o.barriers[step] {
				continue
			}
			visit(step)
			if step.Callee != nil {
				callees = append(callees, step.Callee)
			}
		}
	}
	Below(func(step *Step) bool {
		visit(step)
		return true
	}, callees...)
}

// frames lists the frames that hold a barrier or a guard, in the world's order.
func (o *Order) frames() []*Frame {
	var frames []*Frame
	for frame := range o.passes {
		frames = append(frames, frame)
	}
	for frame := range o.guards {
		if !o.Passes(frame) {
			frames = append(frames, frame)
		}
	}
	slices.SortFunc(frames, func(a, b *Frame) int { return a.number - b.number })
	return frames
}

// maxRelays bounds the chain of goroutines through which order is passed on.
const maxRelays = 4

// Relay carries the order to other goroutines. A channel, group, condition or gate that is signalled behind a barrier
// makes a barrier of each wait for it, and a flag that is set there makes a guard of each test of it.
func (o *Order) Relay() *Order {
	for range maxRelays {
		var signalled, set []*Object
		note := func(list *[]*Object, object *Object) {
			if object != nil && !o.relayed[object] {
				o.relayed[object] = true
				*list = append(*list, object)
			}
		}
		o.Behind(func(step *Step) {
			if step.Kind == Signal {
				note(&signalled, step.Object)
			} else if step.Kind == Write && step.Stored() != summary.IsZero {
				note(&set, step.Object)
			}
		})
		for _, frame := range o.frames() {
			for _, launch := range frame.Callers.Of(Launch) {
				note(&signalled, launch.Object)
			}
		}
		before := len(o.barriers) + len(o.guards)
		for _, object := range signalled {
			o.Add(object.Steps.Of(Await)...)
		}
		for _, flag := range set {
			o.Guard(flag)
		}
		if len(o.barriers)+len(o.guards) == before {
			break
		}
	}
	return o
}

// Guard counts the code that is skipped while a variable has its first value as being behind a barrier.
func (o *Order) Guard(flag *Object) {
	truth, ok := flag.FirstValue()
	if !ok {
		truth = summary.IsZero
	}
	for _, read := range flag.Steps.Of(Read) {
		o.world.Follow(read, Verdict{Truth: truth}, func(c *Consequence) bool {
			switch {
			case c.Step.Via == Condition:
				o.Add(c.Step)
				return false
			case c.Outcome == nil:
				return false
			case len(c.Outcome.Returns()) == 0 && len(c.Step.Func().Returns()) > 0, c.Step.AwaitsChange(c.Outcome):
				o.Add(c.Step)
				return false
			}
			o.guards[c.Step.Frame] = append(o.guards[c.Step.Frame], c.Outcome)
			return true
		})
	}
}

// AwaitsChange reports whether the outcome keeps a loop turning that pauses or waits.
func (s *Step) AwaitsChange(outcome *summary.Outcome) bool {
	loop, ok := s.Func().LoopAround(s.Ref)
	if !ok || !slices.ContainsFunc(loop.Exits(), outcome.Depends) {
		return false
	}
	return slices.ContainsFunc(s.Frame.Steps, func(pause *Step) bool {
		return pause.Kind == Sleep && loop.Holds(pause.Ref) && !outcome.Skips(pause.Ref)
	})
}

// FirstValue returns the truth of what a variable holds before its first write, if that is known.
func (o *Object) FirstValue() (summary.Truth, bool) {
	if o.Empty {
		return summary.IsZero, true
	}
	return o.Initial, o.Initial != summary.Unknown
}

// Operand returns the value that a Write stores.
func (s *Step) Operand() summary.Ref {
	op := s.Op()
	if op.Kind == summary.Store {
		return op.Args[1]
	}
	if op.Kind != summary.Call || len(op.Args) < 2 {
		return summary.None
	}
	value := op.Args[len(op.Args)-1]
	if value != summary.None && s.Func().Ops[value].Kind == summary.Box {
		return s.Func().Ops[value].Args[0]
	}
	return value
}

// Stored returns the truth of the value that a Write stores. An element, even a zero one, fills its collection.
func (s *Step) Stored() summary.Truth {
	if op := s.Op(); op.Has(summary.Partial) && op.Class != summary.Other {
		return summary.NonZero
	}
	return s.Func().Truth(s.Operand())
}
