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
		return isOtherThanStore(s) || s.Informer != nil && !Gather(c.Graph, s.Informer).CanAwait(step)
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

// WaitToPass returns a later wait of a launch's function for the informer, if nothing up to its end relies on the launch.
func (c *Cache) WaitToPass(step *world.Step) *world.Step {
	wait := c.Syncs.Where(func(s *world.Step) bool { return s.Frame == step.Frame && step.Precedes(s) && Blocks(s) }).First()
	if wait == nil || !c.CanAwait(wait) || IsTimeoutIgnored(wait) || wait.Siblings().Any(isOtherThanStore) {
		return nil
	}
	if between(step, wait).Any(func(s *world.Step) bool { return s.Reaches((*world.Step).IsWait) }) {
		return nil
	}
	setUp := slices.Concat(c.Graph.Steps(world.Start), c.Graph.Steps(world.AddHandler), c.Graph.Steps(world.Create))
	for _, factory := range c.Graph.Factories {
		setUp = append(setUp, firstRequests(c.Graph, factory, step)...)
	}
	if step.Kind != world.Launch || step.Siblings().Any(leadingTo(setUp)) {
		return nil
	}
	return wait
}

// WaitForHandler returns a wait for the informer that always follows the adding of a handler, if the handler could just
// as well be added after it: the wait runs once, and nothing relies on what the handler has built by then.
func (c *Cache) WaitForHandler(handler *world.Handler) *world.Step {
	if isInline(handler) || handler.Escaped {
		return nil
	}
	for _, state := range NewDeriver().From(Gather(c.Graph, handler.Informer)) {
		if state.Handler == handler && !state.Queued && len(state.EarlyUses()) > 0 {
			return nil
		}
	}
	added := c.Graph.Behind(Twins(handler.Added)...)
	wait := c.Syncs.Where(Blocks).Where(func(wait *world.Step) bool {
		isSure := !Twins(wait).Any(func(twin *world.Step) bool { return added.Of(twin).Verdict != order.Ordered })
		repeats := func(path *world.Path) bool { return path.Has(recurs) || path.Has((*world.Step).InLoop) }
		return isSure && !IsTimeoutIgnored(wait) && !slices.ContainsFunc(c.Graph.Paths(world.Steps{wait}), repeats) &&
			c.Graph.Behind(wait).Of(handler.Added).Verdict != order.Ordered
	}).First()
	if wait == nil {
		return nil
	}
	// The handler may read other caches too, so it goes behind all the waits in a row.
	for _, next := range wait.Frame.Steps.Where(wait.Precedes) {
		if next.Kind == world.Launch || next.Kind == world.Call {
			break
		}
		if next.Kind == world.WaitSync && next.Func().Dominates(wait.Ref, next.Ref) {
			wait = next
		}
	}
	return wait
}

// IsOnlyRequest reports whether the line that adds a handler may be all that requests its informer before the start.
func IsOnlyRequest(w *order.Graph, handler *world.Handler) bool {
	c := Gather(w, handler.Informer)
	addsHandler := func(request *world.Step) bool {
		return request.Frame.Of(world.AddHandler).Any(func(add *world.Step) bool { return add.Op().Line == request.Op().Line })
	}
	others := w.Behind(c.requests().Where(func(s *world.Step) bool { return !addsHandler(s) })...)
	needs := c.Starts
	if len(needs) == 0 {
		needs = world.Steps{handler.Added}
	}
	return c.requests().Any(addsHandler) && needs.Any(func(s *world.Step) bool { return others.Of(s).Verdict != order.Ordered })
}

// isOtherThanStore reports whether a step of a wait asks for more than that an informer's store is full.
func isOtherThanStore(step *world.Step) bool {
	return step.Handler != nil || step.Callee != nil || step.Kind == world.Unseen
}

// StartBefore returns a start of the informer that always comes before the end of a path, or the go statement that
// makes it. It may return nil.
func (c *Cache) StartBefore(path *world.Path) *world.Step {
	for _, start := range c.Starts.Where(c.isInTime) {
		if callers := start.Frame.Callers; len(callers) == 1 && callers[0].Op() == start.Op() {
			start = callers[0]
		}
		if c.Graph.Behind(start).Along(path).Verdict == order.Ordered {
			return start
		}
	}
	return nil
}

// CanAwaitFactory reports whether a wait for the informer's whole factory can follow a Start, without any go before that.
// Such a wait leaves out what has not been started.
func (c *Cache) CanAwaitFactory(start *world.Step) bool {
	if c.Factory == nil || c.Factory.Managed || !MayBlock(c.Graph, start) {
		return false
	}
	return start.Kind != world.Launch || !start.Frame.Steps.Where(start.Precedes).Any(leadingTo(firstRequests(c.Graph, c.Factory, start)))
}

// CanAwaitAfter reports whether a wait for the informer can follow the step that starts it.
func (c *Cache) CanAwaitAfter(start *world.Step) bool {
	launchesOrStarts := start.Kind == world.Launch || start.Factory != nil && !start.Factory.Managed
	return launchesOrStarts && c.IsRequestedBy(start) && !c.stalls() && MayBlock(c.Graph, start) && c.servesTwins(start, (*Cache).IsRequestedBy)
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

// FirstReliance returns the first step after one of the same frame that leads to a read of or a wait for the informer.
func (c *Cache) FirstReliance(after *world.Step) *world.Step {
	relies := leadingTo(c.Steps.Of(world.TestSync, world.WaitSync, world.Get, world.List))
	return after.Frame.Steps.Where(after.Precedes).Where(relies).First()
}

func readsOf(factory *world.Factory) (reads world.Steps) {
	for _, informer := range factory.Informers {
		reads = append(reads, informer.Steps.Of(world.Get, world.List)...)
	}
	return reads
}

// ReadsBetween reports whether a step between two of a frame leads to a read of one of a factory's caches.
func ReadsBetween(factory *world.Factory, from, to *world.Step) bool {
	return between(from, to).Any(leadingTo(readsOf(factory)))
}

// IsAwaitedAfter reports whether a step's function goes on to wait for a whole factory, before it reads or launches anything.
func IsAwaitedAfter(factory *world.Factory, step *world.Step) bool {
	isRead := leadingTo(readsOf(factory))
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
		return c.Graph.Behind(wait).Along(path).Verdict == order.Ordered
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
	added := c.Graph.Behind(Twins(handler.Added)...)
	isEarly := func(twin *world.Step) bool { return added.Of(twin).Verdict != order.Ordered }
	return !Twins(step).Any(isEarly) && (step.Siblings().Any(c.isSync) || c.CanAwait(step))
}
