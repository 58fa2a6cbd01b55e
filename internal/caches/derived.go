package caches

import (
	"slices"

	"github.com/startuplint/startuplint/internal/flow"
	"github.com/startuplint/startuplint/internal/ir"
	"github.com/startuplint/startuplint/internal/order"
	"github.com/startuplint/startuplint/internal/world"
)

// A Derived is a map, a list or a counter that the program builds from an informer's events. It is a cache too, and is
// complete only once every object of the first list has been worked on.
type Derived struct {
	*world.Object
	Cache *Cache
	// Handler gets the events, and Write adds to the state.
	Handler *world.Handler
	Write   *world.Step
	// Queued tells that a worker builds the state, from what the handler sends it.
	Queued bool

	// building holds the frames of the handler or the worker.
	building map[*world.Frame]bool
}

// Derived returns the state that the informer's handlers, and the workers that they feed, build from the first list.
func (c *Cache) Derived() (all []*Derived) {
	for _, handler := range c.Handlers {
		if handler.Escaped && !isInline(handler) {
			continue
		}
		var first, workers []*world.Frame
		for _, run := range handler.Steps.Of(world.Launch, world.Offer) {
			if !run.Later {
				first = append(first, run.Callee)
			}
		}
		for _, take := range takesFrom(handler) {
			workers = append(workers, take.Frame)
		}
		pattern := Derived{Cache: c, Handler: handler, building: framesOf(StepsOf(handler))}
		all = append(all, pattern.builtBy(first)...)
		pattern.Queued, pattern.building = true, framesOf(stepsIn(workers))
		all = append(all, pattern.builtBy(workers)...)
	}
	return all
}

// isInline reports whether a handler is given to its informer's constructor. The informer then has not synced until
// the handler has seen the first list.
func isInline(handler *world.Handler) bool {
	return handler.Added.Siblings().Any(world.Is(world.Create))
}

// takesFrom returns the steps that take what a handler enqueues or sends.
func takesFrom(handler *world.Handler) (takes world.Steps) {
	for _, queue := range QueuesOf(handler) {
		if queue != nil {
			takes = append(takes, queue.Steps.Of(world.Dequeue, world.Await)...)
		}
	}
	return takes
}

func stepsIn(frames []*world.Frame) (steps world.Steps) {
	world.Below(func(s *world.Step) bool {
		steps = append(steps, s)
		return s.Kind == world.Call
	}, frames...)
	return steps
}

func framesOf(steps world.Steps) map[*world.Frame]bool {
	frames := map[*world.Frame]bool{}
	for _, step := range steps {
		frames[step.Frame] = true
	}
	return frames
}

// builtBy returns a copy of the pattern for each variable that the frames add to.
func (d Derived) builtBy(frames []*world.Frame) (all []*Derived) {
	seen := map[*world.Object]bool{}
	for _, write := range stepsIn(frames).Of(world.Write).Where(fills) {
		// What is allocated for one event belongs to its object, and nobody sees it before that event.
		if made := write.Object.Outermost().Made; seen[write.Object] || made != nil && d.building[made.Frame] {
			continue
		}
		seen[write.Object] = true
		state := d
		state.Object, state.Write = write.Object, write
		all = append(all, &state)
	}
	return all
}

func fills(write *world.Step) bool { return write.Stored() != ir.IsZero && write.Accumulates() }

// HasRegistration reports whether the handler has a HasSynced of its own, as it has from client-go v0.27 on.
func (d *Derived) HasRegistration() bool {
	return d.Handler.Added.Op().Has(ir.Tuple) && !isInline(d.Handler)
}

// EarlyUses returns the reads that can come while the first list is still being worked on.
func (d *Derived) EarlyUses() []order.Use {
	graph := d.Cache.Graph
	writes := d.Steps.Of(world.Write).Where(fills)
	fillers := world.Above(writes, world.IsCall)
	reads := d.Steps.Of(world.Read).Where(func(read *world.Step) bool {
		return !d.building[read.Frame] && !fillers[read.Frame] && flow.IsUsed(read)
	})
	filled := graph.AfterCalling(writes)
	if len(reads) == 0 || CanFollow(filled, d.Handler.Added) {
		return nil
	}
	// What the handler enqueues or signals comes after its own write.
	handedOver, underWay := graph.After(takesFrom(d.Handler)), d.underWay()
	return slices.DeleteFunc(d.readiness().Uses(reads), func(use order.Use) bool {
		if use.Verdict != order.Early || !underWay(use.Path) || HandlerOf(use.Path) != nil || use.Has(atShutdown) {
			return true
		}
		// A reader does not depend on the events if it adds to the state itself, or something has filled it already.
		fillsToo := use.Local().Any(func(s *world.Step) bool { return fillers[s.Frame] && s.Frame != use.Scope && !s.Outside() })
		return fillsToo || use.Has(filled.Covers) || use.Has(handedOver.Covers)
	})
}

// readiness orders what waits for the handler, or for a sign from the code that builds the state.
func (d *Derived) readiness() *order.Readiness {
	var promise order.Promise
	switch {
	case d.Queued:
		// No library tells when a queue's first items are done.
	case d.HasRegistration():
		promise.Waits, promise.Tests = d.Handler.Steps.Of(world.WaitSync), d.Handler.Steps.Of(world.TestSync)
	default:
		promise.Waits = d.Cache.Waits
	}
	for frame := range d.building {
		promise.Waits = append(promise.Waits, frame.Steps.Where(isSign)...)
	}
	slices.SortStableFunc(promise.Waits, func(a, b *world.Step) int { return a.Frame.Number() - b.Frame.Number() })
	promise.Starts = d.Cache.Starts
	return d.Cache.Graph.Readiness(promise)
}

// isSign reports whether a step tells other goroutines how far the work has come.
func isSign(step *world.Step) bool {
	if step.Kind == world.Write {
		return step.Op().Class == ir.Bool && !step.Accumulates()
	}
	return step.Kind == world.Signal && step.Op().Kind != ir.Send
}

// underWay returns a test for the paths on which the informer is known to be running, with no wait out of sight.
func (d *Derived) underWay() func(*world.Path) bool {
	c := d.Cache
	synced, starting := c.Graph.After(c.Waits).Relay(), world.Above(c.Starts, world.InScope)
	return func(use *world.Path) bool {
		if use.Has(synced.Covers) || use.Scope.Constructor != nil && synced.Passes(use.Scope.Constructor) {
			return true
		}
		return starting[use.Scope] && !c.IsEscaped()
	}
}

// atShutdown reports whether the step comes only after a bare wait for a channel that the program does not own.
func atShutdown(step *world.Step) bool {
	return !step.Outside() && step.Frame.Of(world.Await).Any(func(wait *world.Step) bool {
		return wait.Object == nil && !wait.InLoop() && !wait.Op().Has(ir.Selected) && step.Func().Dominates(wait.Ref, step.Ref)
	})
}
