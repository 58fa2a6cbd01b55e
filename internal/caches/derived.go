package caches

import (
	"cmp"
	"slices"
	"sync"

	"github.com/startuplint/startuplint/internal/flow"
	"github.com/startuplint/startuplint/internal/ir"
	"github.com/startuplint/startuplint/internal/order"
	"github.com/startuplint/startuplint/internal/world"
)

// A Derived is a map, a list, a counter or a store that the program builds from an informer's events. It is a cache too,
// and is complete only once every object of the first list has been worked on.
type Derived struct {
	Name  string
	Cache *Cache
	// Handler gets the events, and Write adds to the state.
	Handler *world.Handler
	Write   *world.Step
	// Queued tells that a worker builds the state, from what the handler sends it.
	Queued bool

	// writes are all the steps that add to it.
	writes, reads world.Steps
	// building holds the frames of the handler or the worker.
	building map[*world.Frame]bool
	// ready is shared by all that the same frames build.
	ready func() *order.Readiness
}

// Derived returns the state that the informer's handlers, and the workers that they feed, build from the first list.
func (c *Cache) Derived() (all []*Derived) {
	for _, handler := range c.Handlers {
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
		if !handler.Escaped || isInline(handler) {
			all = append(all, pattern.builtBy(first)...)
		}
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

// builtBy returns a copy of the pattern for each variable and store that the frames add to.
func (d Derived) builtBy(frames []*world.Frame) (all []*Derived) {
	d.ready = sync.OnceValue(d.readiness)
	seen := map[*world.Step]bool{}
	for _, write := range stepsIn(frames).Of(world.Write, world.Fill).Where(fills) {
		if seen[write] {
			continue
		}
		state := d
		made := state.describe(write)
		for _, other := range state.writes {
			seen[other] = true
		}
		// What is allocated for one event belongs to its object, and nobody sees it before that event.
		if made == nil || !d.building[made.Frame] {
			all = append(all, &state)
		}
	}
	return all
}

// describe fills in what a write adds to, and returns the step that makes it, if known.
func (d *Derived) describe(write *world.Step) (made *world.Step) {
	d.Write = write
	if store := write.Informer; store != nil {
		d.Name = cmp.Or(write.Func().NameOf(write.Op().Args[0]), "the store")
		d.writes, d.reads = store.Steps.Of(world.Fill), store.Steps.Of(world.Get, world.List)
		return store.Creation
	}
	variable := write.Object
	d.Name = variable.String()
	d.writes, d.reads = variable.Steps.Of(world.Write).Where(fills), variable.Steps.Of(world.Read).Where(flow.IsUsed)
	return variable.Outermost().Made
}

func fills(write *world.Step) bool {
	if store := write.Informer; store != nil {
		return store.Factory == nil && !store.Steps.Any(world.Is(world.Start))
	}
	return write.Stored() != ir.IsZero && write.Accumulates()
}

// HasRegistration reports whether the handler has a HasSynced of its own, as it has from client-go v0.27 on.
func (d *Derived) HasRegistration() bool {
	return d.Handler.Added.Op().Has(ir.Tuple) && !isInline(d.Handler)
}

// EarlyUses returns the reads that can come while the first list is still being worked on.
func (d *Derived) EarlyUses() []order.Use {
	graph := d.Cache.Graph
	fillers := world.Above(d.writes, world.IsCall)
	reads := d.reads.Where(func(read *world.Step) bool { return !d.building[read.Frame] && !fillers[read.Frame] })
	filled := graph.AfterCalling(d.writes)
	if len(reads) == 0 || CanFollow(filled, d.Handler.Added) {
		return nil
	}
	// What the handler enqueues or signals comes after its own write.
	handedOver, underWay := graph.After(takesFrom(d.Handler)), d.underWay()
	isIndependent := func(use *world.Path) bool {
		if !underWay(use) || HandlerOf(use) != nil || use.Has(atShutdown) {
			return true
		}
		// A reader does not depend on the events if it adds to the state itself, or something has filled it already.
		fillsToo := use.Local().Any(func(s *world.Step) bool { return fillers[s.Frame] && s.Frame != use.Scope && !s.Outside() })
		return fillsToo || use.Has(filled.Covers) || use.Has(handedOver.Covers)
	}
	// Asking for the order costs far more than these tests do.
	dependent := slices.DeleteFunc(graph.Paths(reads), isIndependent)
	reads = reads.Where(func(read *world.Step) bool {
		return slices.ContainsFunc(dependent, func(use *world.Path) bool { return use.Step == read })
	})
	if len(reads) == 0 {
		return nil
	}
	return slices.DeleteFunc(d.ready().Uses(reads), func(use order.Use) bool { return use.Verdict != order.Early || isIndependent(use.Path) })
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
