package caches

import (
	"slices"

	"github.com/startuplint/startuplint/internal/ir"
	"github.com/startuplint/startuplint/internal/known"
	"github.com/startuplint/startuplint/internal/order"
	"github.com/startuplint/startuplint/internal/world"
)

// A Remedy is the kind of edit that puts an early read right.
type Remedy uint8

// The remedies.
const (
	// InsertWait puts a wait before the step.
	InsertWait Remedy = iota
	// ExtendWait adds the informer to the wait at the step.
	ExtendWait
	// MoveWait moves a later wait above the step.
	MoveWait
	// StartFirst starts the informer and waits for it before the step.
	StartFirst
	// DelayHandler moves the step, which adds an event handler, behind a wait.
	DelayHandler
	// WaitAfterStart puts a wait after the step, which starts the informer.
	WaitAfterStart
	// WaitAfterRequest puts a wait after the step, which takes the informer from a running cache without blocking.
	WaitAfterRequest
)

// A Cause is the line to edit, and how.
type Cause struct {
	*world.Step
	Remedy Remedy
}

// CauseOf returns the one edit that puts an early read right. It proposes no wait ahead of the informer's start.
func (c *Cache) CauseOf(use order.Use) Cause {
	if handler := HandlerOf(use.Path); handler != nil {
		return c.causeInHandler(handler, use.Path)
	}
	if c.isTakenRunning() {
		return Cause{c.Origin(), WaitAfterRequest}
	}
	if wait := c.IncompleteWait(use.Path); wait != nil && !c.Reflector && (c.mayRunBefore(wait) || c.runsFor(wait) || c.startsWithin(wait)) {
		return Cause{wait, ExtendWait}
	}
	if start := c.Start(); start != nil && use.Fork == nil && !c.Reflector {
		if wait := c.waitAfter(start, use.Step); wait != nil {
			return Cause{wait, ExtendWait}
		}
	}
	switch fork := use.Fork; {
	case fork == nil:
		return Cause{c.Start(), WaitAfterStart}
	case !c.mayRunBefore(fork):
		return Cause{fork, StartFirst}
	case c.waitFollows(fork):
		return Cause{fork, MoveWait}
	case len(c.Waits) == 0 && !c.Reflector && c.MayHang(Cause{fork, InsertWait}):
		// An informer that is started on demand can be waited for only where that happens.
		return Cause{c.Start(), WaitAfterStart}
	}
	return Cause{use.Fork, InsertWait}
}

// causeInHandler returns the edit that keeps a handler from running, and reading, too early.
func (c *Cache) causeInHandler(handler *world.Handler, read *world.Path) Cause {
	paths, home := c.Graph.Paths(world.Steps{handler.Added}), read.Local()[0].Func().Package
	for _, added := range paths {
		if wait := c.otherWaits(read.Step).before(added); wait != nil && c.mayRunBefore(wait) {
			return Cause{wait, ExtendWait}
		}
	}
	if len(paths) == 0 {
		return Cause{handler.Added, DelayHandler}
	}
	for at := paths[0]; at != nil; at = at.Up {
		startsLater := at.Step.Frame.Steps.Where(at.Step.Precedes).Any(leadingTo(c.Starts))
		if c.LastStartBefore(at.Step) != nil && (!startsLater || c.runsFor(at.Step)) {
			return Cause{at.Step, InsertWait}
		}
	}
	// A helper that adds whatever handler it is given is not the line to move.
	for at := paths[0]; at != nil; at = at.Up {
		if !at.Step.Outside() && at.Step.Func().Package == home {
			return Cause{at.Step, DelayHandler}
		}
	}
	return Cause{handler.Added, DelayHandler}
}

// isTakenRunning reports whether the informer is first requested from a manager's cache that has started.
func (c *Cache) isTakenRunning() bool {
	if c.Factory == nil || !c.Factory.Managed {
		return false
	}
	return CanFollow(c.Graph.After(c.Factory.Steps.Of(world.Call, world.WaitSync)), c.Origin())
}

// MayHang reports whether the wait that a cause asks for can be reached with the informer never started.
func (c *Cache) MayHang(cause Cause) bool {
	asksForWait := cause.Remedy == InsertWait || cause.Remedy == ExtendWait || cause.Remedy == MoveWait
	return asksForWait && len(c.Starts) > 0 && !c.startsWithin(cause.Step) && !c.runsFor(cause.Step)
}

// MayNotRunFor reports whether some way to an early read leaves the informer without a start.
func (c *Cache) MayNotRunFor(use order.Use, cause Cause) bool {
	if cause.Remedy == WaitAfterStart && use.Fork != nil {
		cause = Cause{use.Fork, InsertWait}
	}
	return c.MayHang(cause) && !c.startsOnceRequested(use.Scope)
}

// startsOnceRequested reports whether each request for the informer is sure to be followed by its start. Whoever reads it
// has requested it.
func (c *Cache) startsOnceRequested(scope *world.Frame) bool {
	starts := c.Graph.Paths(c.Starts)
	requests := slices.DeleteFunc(c.firstRequests(), func(request *world.Path) bool { return request.Scope != scope })
	return len(requests) > 0 && !slices.ContainsFunc(requests, func(request *world.Path) bool {
		return !slices.ContainsFunc(starts, func(start *world.Path) bool {
			from, _, _ := world.Fork(request, start)
			return start.Scope == scope && happensBefore(request, start) && AlwaysLeadsTo(from, start)
		})
	})
}

// mayRunBefore reports whether the informer can have been started at a step, or unseen code starts it.
func (c *Cache) mayRunBefore(step *world.Step) bool {
	started := c.Graph.AfterLaunching(c.Starts)
	return len(c.Starts) == 0 || slices.ContainsFunc(started.Paths(world.Steps{step}), func(p *world.Path) bool {
		return p.Covered || !c.StartsOnlyIn(p.Scope)
	})
}

// startsWithin reports whether a step is a call that starts the informer, and then waits for others.
func (c *Cache) startsWithin(call *world.Step) bool {
	started := c.Graph.AfterLaunching(c.Starts)
	return call.Kind == world.Call && call.Callee.Reaches(func(s *world.Step) bool { return s.Kind == world.WaitSync && started.Covers(s) })
}

// waitFollows reports whether the step's function goes on to wait for the informer.
func (c *Cache) waitFollows(step *world.Step) bool {
	waiting := world.Above(c.Waits, world.IsCall)
	return step.Frame.Steps.Any(func(next *world.Step) bool {
		return step.Precedes(next) && (slices.Contains(c.Waits, next) || next.Kind == world.Call && waiting[next.Callee])
	})
}

// IncompleteWait returns the last wait for other informers on the way to a read, or nil.
func (c *Cache) IncompleteWait(read *world.Path) *world.Step {
	return c.otherWaits(read.Step).before(read)
}

// before returns the last of the waits on a path, or nil.
func (s waitSearch) before(path *world.Path) *world.Step {
	for at := path; at != nil; at = at.Up {
		for _, step := range slices.Backward(at.Step.Frame.Steps) {
			if !step.Precedes(at.Step) {
				continue
			}
			if s.cache.leavesOut(step) && !isGivenList(step.Func()) {
				return step
			}
			// A helper that only some runs call waits for its own ends.
			if step.Outside() || step.InLoop() || step.Func().Dominates(step.Ref, at.Step.Ref) {
				if found := s.first(step); found != nil {
					return found
				}
			}
		}
	}
	if maker := path.Scope.Constructor; maker != nil {
		return s.first(maker.Steps[0])
	}
	return nil
}

// waitAfter returns a wait for other informers that follows a start in its function, or nil.
func (c *Cache) waitAfter(start, read *world.Step) *world.Step {
	return c.otherWaits(read).waits.Where(func(wait *world.Step) bool { return wait.Frame == start.Frame && start.Precedes(wait) }).First()
}

// A waitSearch finds the waits that leave an informer out, and belong with one of its reads.
type waitSearch struct {
	cache   *Cache
	waits   world.Steps
	holding map[*world.Frame]bool
	// homes are the packages that request and read the informer.
	homes []string
}

func (c *Cache) otherWaits(read *world.Step) waitSearch {
	waits := c.Graph.Steps(world.WaitSync).Where(func(s *world.Step) bool {
		isAtHome := func(s *world.Step) bool { return s.Func().Package == read.Func().Package }
		related := isAtHome(s) || s.Frame.Callers.Any(isAtHome) || s.Siblings().Any(func(test *world.Step) bool {
			return test.Informer != nil && (c.isKinOf(test.Informer) || test.Informer.Given)
		})
		return related && c.leavesOut(s)
	})
	return waitSearch{c, waits, world.Above(waits, world.IsCall), []string{read.Func().Package, c.Origin().Func().Package}}
}

// isKinOf reports whether another informer is of the same factory or, if neither has one, is made by the same package.
func (c *Cache) isKinOf(other *world.Informer) bool {
	if c.Factory != nil || other.Factory != nil || c.Creation == nil || other.Creation == nil {
		return c.Factory == other.Factory
	}
	return c.Creation.Func().Package == other.Creation.Func().Package
}

// leavesOut reports whether a step is a wait for a list of other informers.
func (c *Cache) leavesOut(s *world.Step) bool {
	return s.Kind == world.WaitSync && s.Informer == nil && s.Factory == nil && !s.Siblings().Any(c.isSync)
}

func (c *Cache) isSync(step *world.Step) bool { return slices.Contains(c.Syncs, step) }

// first returns the step if it is one of the waits, or else the call through which it reaches one. A helper from a
// package that knows nothing of the informer, or one that is given its list, is not where the list is written.
func (s waitSearch) first(step *world.Step) *world.Step {
	if slices.Contains(s.waits, step) {
		return step
	}
	if step.Kind != world.Call || !s.holding[step.Callee] {
		return nil
	}
	callee := step.Callee.Func
	isNear := callee.Package == step.Func().Package || slices.Contains(s.homes, callee.Package)
	if isNear && !isGivenList(callee) {
		delete(s.holding, step.Callee)
		for _, inner := range slices.Backward(step.Callee.Steps) {
			if found := s.first(inner); found != nil {
				return found
			}
		}
	}
	return step
}

// isGivenList reports whether a function is a helper that takes what it waits for. A constructor is no such helper.
func isGivenList(fn *ir.Func) bool {
	constructs := slices.ContainsFunc(fn.Results, func(result ir.Result) bool { return result.Class == ir.Pointer || result.Class == ir.Interface })
	return !constructs && slices.ContainsFunc(fn.Ops, isList)
}

func isList(op ir.Op) bool {
	return op.Kind == ir.Param && (op.Class == ir.Slice || op.Class == ir.Function || op.Shape != known.Plain)
}

// StoredSync returns a field that holds the informer's HasSynced, and one beside it that a wait lists. They may be nil.
func (c *Cache) StoredSync(wait *world.Step) (stored, listed *world.Object) {
	for _, listed := range wait.Fields {
		for _, field := range listed.Parent.Fields {
			if field.Class == ir.Function && !field.Exported() && field.SyncOf == c.Informer {
				return field, listed
			}
		}
	}
	return nil, nil
}
