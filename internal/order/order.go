package order

import (
	"github.com/startuplint/startuplint/internal/world"
)

// An Order tells which steps come after a set of barriers, such as the waits for one informer.
//
// A step is behind a barrier if any path to it passes one first. Asking for every path would flag each wait in a loop or
// under an option, and the checks stay silent when in doubt.
type Order struct {
	world    *Graph
	barriers map[*world.Step]bool
	// passes holds each frame's steps that are barriers or call something with one.
	passes map[*world.Frame]world.Steps
	// through tells which edges carry a barrier up to the caller.
	through func(*world.Step) bool
	// relay is nil until Relay is called.
	relay *relay
}

// After returns the order that the barriers give. A barrier inside a goroutine orders only what follows it there.
// One in a callback that unseen code holds counts from the moment that it is handed over.
func (w *Graph) After(barriers world.Steps) *Order {
	return w.order(barriers, func(s *world.Step) bool { return s.Kind != world.Launch })
}

// AfterLaunching is like After, but the launch of a goroutine counts as the barriers in it.
func (w *Graph) AfterLaunching(barriers world.Steps) *Order { return w.order(barriers, world.Anywhere) }

// AfterCalling is like After, but trusts no callback that unseen code holds.
func (w *Graph) AfterCalling(barriers world.Steps) *Order { return w.order(barriers, world.IsCall) }

func (w *Graph) order(barriers world.Steps, through func(*world.Step) bool) *Order {
	o := &Order{world: w, through: through, barriers: map[*world.Step]bool{}, passes: map[*world.Frame]world.Steps{}}
	o.Add(barriers...)
	return o
}

// Add adds barriers.
func (o *Order) Add(barriers ...*world.Step) {
	for _, barrier := range barriers {
		if o.barriers[barrier] {
			continue
		}
		o.barriers[barrier] = true
		for work := (world.Steps{barrier}); len(work) > 0; work = work[1:] {
			o.world.work++
			frame := work[0].Frame
			if n := len(o.passes[frame]); n > 0 && o.passes[frame][n-1].Ref == work[0].Ref {
				continue
			}
			if o.passes[frame] = append(o.passes[frame], work[0]); len(o.passes[frame]) == 1 {
				work = append(work, frame.Callers.Where(o.through)...)
			}
		}
	}
}

// Passes reports whether running the frame passes a barrier.
func (o *Order) Passes(frame *world.Frame) bool { return len(o.passes[frame]) > 0 }

// Covers reports whether a barrier comes before the step within its own frame. A call that is itself a barrier covers
// what it calls.
func (o *Order) Covers(step *world.Step) bool {
	return o.coversDirectly(step) || o.relay != nil && o.relay.holds(step, 0)
}

func (o *Order) coversDirectly(step *world.Step) bool {
	return step.Callee != nil && o.barriers[step] || o.passes[step.Frame].Any(func(b *world.Step) bool { return b.Precedes(step) })
}
