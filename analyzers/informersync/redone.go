package informersync

import (
	"slices"

	"github.com/startuplint/startuplint/internal/caches"
	"github.com/startuplint/startuplint/internal/flow"
	"github.com/startuplint/startuplint/internal/ir"
	"github.com/startuplint/startuplint/internal/world"
)

// readsOwnKey reports whether a worker gets by key an object that the informer's own handlers enqueue once it is in
// the cache. The program must show that it knows: the worker runs from before the start, or waits for other informers,
// or drops a missing object while other code waits for this informer or the worker is a library's.
func (c *coverage) readsOwnKey(use *world.Path) bool {
	if use.Step.Kind != world.Get || !c.Feeds(caches.QueueOf(use)) {
		return false
	}
	inLibrary := c.Graph.Program.Package(use.Step.Func().Package).Module != c.Graph.Package.Module
	return c.startsOnlyIn(use.Scope) && !use.Has(c.Graph.AfterLaunching(c.Starts).Covers) || len(c.Waits) == 0 && c.incompleteWait(use) != nil ||
		(inLibrary || len(c.Waits) > 0 && !c.waitFollows(use)) && c.missDoesNothing(use.Step)
}

// missDoesNothing reports whether a function returns at once if a read finds nothing.
func (c *cache) missDoesNothing(read *world.Step) bool {
	missed := flow.ConsequenceOf(read, caches.Miss(read)).Outcome
	return missed != nil && !read.Frame.Steps.Any(func(next *world.Step) bool {
		return read.Precedes(next) && !next.Op().Has(ir.Deferred) && !missed.Skips(next.Ref)
	})
}

// isRedone reports whether the informer's own events repeat the work of a read, in a program that waits elsewhere and
// has chosen not to here.
func (c *coverage) isRedone(use *world.Path) bool {
	if len(c.Handlers) == 0 || caches.HandlerOf(use) != nil || len(c.Waits) == 0 && c.incompleteWait(use) == nil || c.waitFollows(use) {
		return false
	}
	return c.isLevelTriggered(use) || c.catchesUp(use)
}

// waitFollows reports whether the code that leads to a read goes on to wait for the informer, which makes the order a slip.
func (c *coverage) waitFollows(use *world.Path) bool {
	waits := c.Graph.After(c.Waits)
	return use.Has(func(at *world.Step) bool {
		return at.Frame.Steps.Any(func(next *world.Step) bool {
			return at.Precedes(next) && (slices.Contains(c.Waits, next) || next.Kind == world.Call && waits.Passes(next.Callee))
		})
	})
}

// isLevelTriggered reports whether a worker only recomputes state in memory, and each of the informer's events makes it
// do so again.
func (c *coverage) isLevelTriggered(use *world.Path) bool {
	if !c.Feeds(caches.QueueOf(use)) {
		return false
	}
	return !use.Local().Any(func(at *world.Step) bool {
		return at.Frame.Steps.Any(func(next *world.Step) bool { return at.Precedes(next) && next.Reaches(world.Is(world.Publish)) })
	})
}

// catchesUp reports whether each listed object only goes to functions that its own event leads to as well.
func (c *coverage) catchesUp(use *world.Path) bool {
	empty := flow.ConsequenceOf(use.Step, caches.Miss(use.Step)).Outcome
	if use.Step.Kind != world.List || empty == nil {
		return false
	}
	perObject := use.Step.Frame.Steps.Where(func(s *world.Step) bool {
		return empty.Skips(s.Ref) && s.Reaches(world.Is(world.Write, world.Publish, world.Unseen))
	})
	var consumers []*world.Frame
	for _, handler := range c.Handlers {
		for _, run := range handler.Steps.Of(world.Launch, world.Offer) {
			consumers = append(consumers, run.Callee)
		}
		consumers = append(consumers, caches.WorkersOf(caches.QueuesOf(handler))...)
	}
	repeated := map[*ir.Func]bool{}
	world.Below(func(s *world.Step) bool {
		repeated[s.Func()] = true
		return s.Kind == world.Call
	}, consumers...)
	return len(perObject) > 0 && !perObject.Any(func(s *world.Step) bool { return s.Callee == nil || !repeated[s.Callee.Func] })
}
