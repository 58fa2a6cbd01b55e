package caches

import (
	"slices"

	"github.com/startuplint/startuplint/internal/flow"
	"github.com/startuplint/startuplint/internal/ir"
	"github.com/startuplint/startuplint/internal/order"
	"github.com/startuplint/startuplint/internal/world"
)

// leadingTo returns a test for the steps that are among some, or call or launch one of them.
func leadingTo(steps world.Steps) func(*world.Step) bool {
	frames := world.Above(steps, world.Anywhere)
	return func(s *world.Step) bool { return slices.Contains(steps, s) || frames[s.Callee] }
}

// between returns the steps of a frame from one operation up to, and without, another.
func between(from, to *world.Step) world.Steps {
	return from.Frame.Steps.Where(func(s *world.Step) bool { return (s.Ref == from.Ref || from.Precedes(s)) && s.Precedes(to) })
}

// LastStartBefore returns the last step of a frame before the given one that leads to a start, or nil.
func (c *Cache) LastStartBefore(step *world.Step) (last *world.Step) {
	for _, start := range step.Frame.Steps.Where(leadingTo(c.Starts)) {
		if start.Precedes(step) {
			last = start
		}
	}
	return last
}

// MovableWait returns a later wait of the step's function for the informer, if it could just as well come before the step.
func (c *Cache) MovableWait(step *world.Step) *world.Step {
	wait := c.Syncs.Where(func(s *world.Step) bool { return s.Frame == step.Frame && step.Precedes(s) && Blocks(s) }).First()
	if wait == nil || !c.CanAwait(step) || !MayBlock(c.Graph, step) || between(step, wait).Any(leadingTo(c.Graph.Steps(world.Start))) {
		return nil
	}
	needsMore := func(s *world.Step) bool {
		return s.Handler != nil || s.Callee != nil || s.Kind == world.Unseen || s.Informer != nil && !Gather(c.Graph, s.Informer).CanAwait(step)
	}
	if wait.Siblings().Any(needsMore) {
		return nil
	}
	return wait
}

// MovableStart returns a later start of the informer in the step's function, if it could just as well come before the step.
func (c *Cache) MovableStart(step *world.Step) *world.Step {
	start := step.Frame.Steps.Where(leadingTo(c.Starts)).Where(step.Precedes).First()
	isOwnLine := func(s *world.Step) bool { return start != nil && s.Op() == start.Op() }
	if !c.Starts.Any(isOwnLine) || !c.IsRequestedBy(step) || len(Twins(step)) > 1 {
		return nil
	}
	if c.Factory != nil && RequestsBetween(c.Graph, c.Factory, step, start) || between(step, start).Any(leadingTo(c.Steps.Of(world.AddIndex))) {
		return nil
	}
	return start
}

// firstRequests returns the requests to a factory for the informers that it need not have yet at a step.
func firstRequests(w *order.Graph, factory *world.Factory, step *world.Step) (requests world.Steps) {
	for _, informer := range factory.Informers {
		if c := Gather(w, informer); !c.IsRequestedBy(step) {
			requests = append(requests, c.requests()...)
		}
	}
	return requests
}

// RequestsBetween reports whether a factory can be set up further between two steps of a frame.
func RequestsBetween(w *order.Graph, factory *world.Factory, from, to *world.Step) bool {
	setUp := firstRequests(w, factory, from)
	for _, informer := range factory.Informers {
		setUp = append(setUp, informer.Steps.Of(world.AddIndex)...)
	}
	if factory.Escaped && between(from, to).Any(world.Is(world.Unseen)) {
		return true
	}
	return between(from, to).Any(leadingTo(setUp))
}

// LastRequest returns the last step of a Start's function that requests a further informer of its factory, unless some
// step before that relies on the Start. It also returns the first step that does. Either may be nil.
func LastRequest(w *order.Graph, factory *world.Factory, start *world.Step) (last, reliance *world.Step) {
	relying := factory.Steps.Of(world.WaitSync)
	for _, informer := range factory.Informers {
		relying = append(relying, informer.Steps.Of(world.TestSync, world.WaitSync, world.Get, world.List)...)
	}
	requests, relies := leadingTo(firstRequests(w, factory, start)), leadingTo(relying)
	for _, step := range start.Frame.Steps.Where(start.Precedes) {
		if reliance == nil && (relies(step) || step.Reaches((*world.Step).IsWait)) && step.Via != world.Event {
			reliance = step
		}
		if requests(step) && step.Via != world.Event {
			if last = step; reliance != nil || step.Kind == world.Launch {
				return nil, reliance
			}
		}
	}
	return last, reliance
}

// IsAwaitedAfter reports whether a step's function goes on to wait for a whole factory, before it reads or launches anything.
func IsAwaitedAfter(factory *world.Factory, step *world.Step) bool {
	var reads world.Steps
	for _, informer := range factory.Informers {
		reads = append(reads, informer.Steps.Of(world.Get, world.List)...)
	}
	isRead := leadingTo(reads)
	for _, next := range step.Frame.Steps.Where(step.Precedes) {
		if next.Kind == world.WaitSync && next.Factory == factory {
			return true
		}
		if isRead(next) && next.Via != world.Event {
			break
		}
	}
	return false
}

// ReadFollows reports whether a read is by a method of what the step's entry point makes, and so comes after the step.
func (c *Cache) ReadFollows(step *world.Step, read *world.Path) bool {
	maker := read.Scope.Constructor
	return maker != nil && world.Above(world.Steps{step}, world.IsCall)[maker]
}

// IsTimeoutIgnored reports whether a wait can time out, and the program then goes on.
func IsTimeoutIgnored(wait *world.Step) (ignored bool) {
	flow.FollowFailure(wait, flow.Failure(wait), func(result *flow.Consequence) bool {
		ignored = ignored || !result.Step.Outside() && result.Ignored() && result.Steps().Any(hasDeadline)
		return !ignored && result.Outcome != nil
	})
	return ignored
}

// WaitsBefore returns the waits for the informer that come before the end of a path.
func (c *Cache) WaitsBefore(path *world.Path) world.Steps {
	return c.Syncs.Where(Blocks).Where(func(wait *world.Step) bool {
		return c.Graph.Readiness(order.Promise{Waits: world.Steps{wait}}).Along(path).Verdict == order.Ordered
	})
}

// CanStall reports whether a handler can block, and so may never get through the first list while the program waits.
func CanStall(handler *world.Handler) bool {
	return StepsOf(handler).Any(func(s *world.Step) bool {
		return s.IsWait() || s.Kind == world.Signal && s.Op().Kind == ir.Send && !s.Op().Has(ir.Selected)
	})
}

// CanAwaitHandler reports whether a handler has been added on every way to a step, and its informer is sure to run.
func (c *Cache) CanAwaitHandler(handler *world.Handler, step *world.Step) bool {
	added := c.Graph.Readiness(order.Promise{Waits: Twins(handler.Added)})
	isEarly := func(twin *world.Step) bool { return added.Of(twin).Verdict != order.Ordered }
	return !Twins(step).Any(isEarly) && (step.Siblings().Any(c.isSync) || c.CanAwait(step))
}
