package informersync

import (
	"slices"

	"github.com/startuplint/startuplint/internal/ir"
	"github.com/startuplint/startuplint/internal/replay"
)

// readsOwnKey reports whether a worker gets by key an object that the informer's own handlers enqueue once it is in
// the cache. The program must show that it knows: the worker runs from before the start, or waits for other informers,
// or drops a missing object while other code waits for this informer or the worker is a library's.
func (c *coverage) readsOwnKey(use *replay.Path) bool {
	if use.Step.Kind != replay.Get || !c.feeds(queueOf(use)) {
		return false
	}
	inLibrary := c.world.Program.Package(use.Step.Func().Package).Module != c.world.Package.Module
	return c.startsOnlyIn(use.Scope) && !use.Has(c.world.AfterLaunching(c.starts).Covers) || len(c.waits) == 0 && c.incompleteWait(use) != nil ||
		(inLibrary || len(c.waits) > 0 && !c.waitFollows(use)) && c.missDoesNothing(use.Step)
}

// missDoesNothing reports whether a function returns at once if a read finds nothing.
func (c *cache) missDoesNothing(read *replay.Step) bool {
	missed := c.world.Consequence(read, miss(read)).Outcome
	return missed != nil && !read.Frame.Steps.Any(func(next *replay.Step) bool {
		return read.Precedes(next) && !next.Op().Has(ir.Deferred) && !missed.Skips(next.Ref)
	})
}

// isRedone reports whether the informer's own events repeat the work of a read, in a program that waits elsewhere and
// has chosen not to here.
func (c *coverage) isRedone(use *replay.Path) bool {
	if len(c.handlers) == 0 || handlerOf(use) != nil || len(c.waits) == 0 && c.incompleteWait(use) == nil || c.waitFollows(use) {
		return false
	}
	return c.isLevelTriggered(use) || c.catchesUp(use)
}

// waitFollows reports whether the code that leads to a read goes on to wait for the informer, which makes the order a slip.
func (c *coverage) waitFollows(use *replay.Path) bool {
	waits := c.world.After(c.waits)
	return use.Has(func(at *replay.Step) bool {
		return at.Frame.Steps.Any(func(next *replay.Step) bool {
			return at.Precedes(next) && (slices.Contains(c.waits, next) || next.Kind == replay.Call && waits.Passes(next.Callee))
		})
	})
}

// isLevelTriggered reports whether a worker only recomputes state in memory, and each of the informer's events makes it
// do so again.
func (c *coverage) isLevelTriggered(use *replay.Path) bool {
	if !c.feeds(queueOf(use)) {
		return false
	}
	return !use.Local().Any(func(at *replay.Step) bool {
		return at.Frame.Steps.Any(func(next *replay.Step) bool { return at.Precedes(next) && next.Reaches(replay.Is(replay.Publish)) })
	})
}

// catchesUp reports whether each listed object only goes to functions that its own event leads to as well.
func (c *coverage) catchesUp(use *replay.Path) bool {
	empty := c.world.Consequence(use.Step, miss(use.Step)).Outcome
	if use.Step.Kind != replay.List || empty == nil {
		return false
	}
	perObject := use.Step.Frame.Steps.Where(func(s *replay.Step) bool {
		return empty.Skips(s.Ref) && s.Reaches(replay.Is(replay.Write, replay.Publish, replay.Unseen))
	})
	var consumers []*replay.Frame
	for _, handler := range c.handlers {
		for _, run := range handler.Steps.Of(replay.Launch, replay.Offer) {
			consumers = append(consumers, run.Callee)
		}
		consumers = append(consumers, workersOf(queuesOf(handler))...)
	}
	repeated := map[*ir.Func]bool{}
	replay.Below(func(s *replay.Step) bool {
		repeated[s.Func()] = true
		return s.Kind == replay.Call
	}, consumers...)
	return len(perObject) > 0 && !perObject.Any(func(s *replay.Step) bool { return s.Callee == nil || !repeated[s.Callee.Func] })
}
