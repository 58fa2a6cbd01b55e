package caches

import (
	"slices"

	"github.com/startuplint/startuplint/internal/order"
	"github.com/startuplint/startuplint/internal/world"
)

// StartsOnlyIn reports whether the scope leads to every start of the informer, so that it sees how they are ordered.
func (c *Cache) StartsOnlyIn(scope *world.Frame) bool {
	if c.starting == nil {
		for _, start := range c.Starts {
			c.starting = append(c.starting, world.Above(world.Steps{start}, world.InScope))
		}
	}
	return len(c.Starts) > 0 && !slices.ContainsFunc(c.starting, func(frames map[*world.Frame]bool) bool { return !frames[scope] })
}

// RunsBefore reports whether the informer is started on every way to a step, so that a wait there cannot hang.
func (c *Cache) RunsBefore(step *world.Step) bool {
	return c.started().Of(step).Verdict == order.Ordered
}

// started returns the order that the starts give.
func (c *Cache) started() *order.Readiness {
	if c.running == nil {
		c.running = c.Graph.Behind(withLaunches(c.Starts)...)
	}
	return c.running
}

// withLaunches adds to some starts the launches of goroutines that wait for nothing before they start.
func withLaunches(starts world.Steps) world.Steps {
	starts = slices.Clone(starts)
	for i := 0; i < len(starts); i++ {
		if start := starts[i]; !start.Frame.Steps.Any(func(s *world.Step) bool { return s.IsWait() && s.Precedes(start) }) {
			starts = append(starts, start.Frame.Callers.Where(func(s *world.Step) bool { return s.Kind == world.Launch && !slices.Contains(starts, s) })...)
		}
	}
	return starts
}

// isBegun reports whether the informer has surely been requested and started by the end of a path.
func (c *Cache) isBegun(use *world.Path) bool {
	return c.started().Along(use).Verdict == order.Ordered && c.requested().Along(use).Verdict == order.Ordered
}

// Made returns the step that makes the informer or its factory, or nil if unseen code does.
func (c *Cache) Made() *world.Step {
	if c.Factory != nil {
		return c.Factory.Steps.Of(world.Create).First()
	}
	return c.Steps.Of(world.Create).First()
}

// Dependents lists the waits for the informer, the reads of it that can run although it does not, and the handlers
// that are plainly meant to run.
func (c *Cache) Dependents() world.Steps {
	dependents := c.Steps.Of(world.TestSync, world.WaitSync)
	for _, read := range c.Graph.Paths(c.Reads) {
		if !c.isWokenByOwnEvents(read) && !read.IsForTests() && !slices.Contains(dependents, read.Step) {
			dependents = append(dependents, read.Step)
		}
	}
	if len(c.Starts) == 0 && c.Factory == nil && c.Creation != nil && c.Graph.Steps(world.Start).Any(c.startsOther) {
		// An informer that is only listened to may be dead code, but hardly one that is left out among others.
		for _, handler := range c.Handlers {
			dependents = append(dependents, handler.Added)
		}
	}
	return dependents
}

func (c *Cache) startsOther(step *world.Step) bool {
	return step.Informer != nil && step.Informer.Creation != nil && step.Informer.Creation.Frame == c.Creation.Frame
}

// LacksStart reports whether nothing at all can start the informer.
func (c *Cache) LacksStart() bool {
	isFilledByHand := c.Steps.Any(world.Is(world.Fill))
	return len(c.Starts) == 0 && !isFilledByHand && c.isOwned() && !c.IsExposed() && !c.Steps.Any(c.mayUseStartedTwin) &&
		!c.Graph.Paths(world.Steps{c.Origin()})[0].IsForTests()
}

// Deadlock returns a wait for the informer that every start comes after, and one of those starts. They may be nil.
func (c *Cache) Deadlock() (wait, start *world.Path) {
	if len(c.Starts) == 0 || !c.isOwned() || c.IsExposed() || c.Vague {
		return nil, nil
	}
	for _, sync := range c.Syncs.Where(Blocks) {
		if sync.Factory != nil || c.mayUseStartedTwin(sync) || len(order.Uncovered(c.Graph.After(world.Steps{sync}).Paths(c.Starts))) > 0 {
			continue
		}
		stuck := c.Graph.Behind(sync)
		if !c.Starts.Any(func(s *world.Step) bool { return stuck.Of(s).Verdict != order.Ordered }) {
			return c.Graph.Paths(world.Steps{sync})[0], c.Graph.Paths(c.Starts)[0]
		}
	}
	return nil, nil
}

// IsMadeElsewhere reports whether a dependency makes the informer. Its way from there to a start is often long, and the
// analysis can lose it.
func (c *Cache) IsMadeElsewhere() bool { return c.Made().Func().Package != c.Graph.Package.Path }

// isOwned reports whether the program makes the informer, and leaves its start to no framework and no unseen code.
func (c *Cache) isOwned() bool {
	managed := c.Factory != nil && c.Factory.Managed
	return !c.Gate && !managed && !c.IsEscaped() && !c.Given && c.Made() != nil && c.Limit() == nil
}

// LateRequest returns a first request for the informer that no Start follows, and the Start that it has missed.
func (c *Cache) LateRequest() (request, start *world.Path) {
	if len(c.Starts) == 0 || !c.isOwned() {
		return nil, nil
	}
	request, start = c.lateRequest()
	if request == nil || request.Step.Siblings().Any(c.isRequestedBefore) {
		return nil, nil
	}
	if c.IsExposed() && !c.usedWithin(request.Scope, c.Dependents()) {
		return nil, nil
	}
	return request, start
}

// IsLateWithOthers reports whether a further informer that something relies on has missed the same Start.
func (c *Cache) IsLateWithOthers(missed *world.Step) bool {
	return slices.ContainsFunc(c.Factory.Informers, func(informer *world.Informer) bool {
		if informer == c.Informer || len(informer.Steps) == 0 {
			return false
		}
		other := Gather(c.Graph, informer)
		_, start := other.LateRequest()
		return start != nil && start.Step == missed && len(other.Dependents()) > 0
	})
}

// isRequestedBefore reports whether a request may go to another factory, which has been asked for the informer already.
func (c *Cache) isRequestedBefore(request *world.Step) bool {
	return request.Kind == world.Register && request.Informer != c.Informer &&
		request.Informer.Steps.Of(world.Register).First().Op() != request.Op()
}

// mayUseStartedTwin reports whether a use may just as well be of a started informer that the same code has made. The
// replay cannot tell which of the two a variable holds at the time.
func (c *Cache) mayUseStartedTwin(use *world.Step) bool {
	return use.Siblings().Any(func(other *world.Step) bool {
		if other.Informer == nil || other.Informer == c.Informer || other.Informer.Name != c.Name {
			return false
		}
		twin := Gather(c.Graph, other.Informer)
		return len(twin.Starts) > 0 && twin.Made() != nil && twin.Made().Op() == c.Made().Op()
	})
}

// usedWithin reports whether a scope relies on the informer before its caller can have started it.
func (c *Cache) usedWithin(scope *world.Frame, uses world.Steps) bool {
	return c.StartsOnlyIn(scope) && world.Above(uses, world.IsCall)[scope]
}

func (c *Cache) lateRequest() (request, start *world.Path) {
	if c.Factory == nil || c.Steps.Any(world.Is(world.Start)) || c.Vague && c.HasAlias() {
		return nil, nil
	}
	var requests world.Steps
	for _, other := range c.Factory.Informers {
		if c.MayBe(other) {
			requests = append(requests, other.Steps.Of(world.Register)...)
		}
	}
	starts := c.Graph.Paths(c.Starts)
	scope := starts[0].Scope
	if slices.ContainsFunc(starts, func(p *world.Path) bool { return p.Scope != scope || p.Has(recurs) }) {
		return nil, nil
	}
	requested := c.Graph.AfterLaunching(requests)
	// missed returns the Start that a request comes too late for, or nil.
	missed := func(request *world.Path) *world.Path {
		if request.Scope.Constructor == scope && !requested.Passes(scope) {
			return starts[0]
		}
		mine := slices.DeleteFunc(slices.Clone(starts), func(s *world.Path) bool { return s.Scope != request.Scope || order.Exclusive(s, request) })
		if len(mine) == 0 || slices.ContainsFunc(mine, func(s *world.Path) bool { return !order.Before(s, request) }) ||
			CanFollow(c.Graph.After(world.Steps{request.Step}), c.Starts...) {
			return nil
		}
		return mine[len(mine)-1]
	}
	paths := order.Uncovered(requested.Paths(requests))
	for _, request := range paths {
		if start := missed(request); start != nil && request.Step.Informer == c.Informer {
			// Unseen code may run another scope first, so a request in time there rules this one out.
			inTime := func(p *world.Path) bool {
				return p.Scope != request.Scope && p.Scope.Constructor != request.Scope && missed(p) == nil
			}
			if !slices.ContainsFunc(paths, inTime) {
				return request, start
			}
		}
	}
	return nil, nil
}

// recurs reports whether a step can run its callee again at any later time.
func recurs(step *world.Step) bool {
	return step.Via == world.Repeated || step.Via == world.Request || step.Via == world.Event || step.Via == world.Condition ||
		step.SharesLoop(world.Sleep, world.Await, world.Dequeue)
}
