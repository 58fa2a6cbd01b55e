package informersync

import (
	"slices"

	"github.com/startuplint/startuplint/internal/caches"
	"github.com/startuplint/startuplint/internal/ir"
	"github.com/startuplint/startuplint/internal/order"
	"github.com/startuplint/startuplint/internal/world"
)

// A coverage tells which uses of a cache some waits protect.
type coverage struct {
	*cache
	after      *order.Order
	startPaths []*world.Path
	// background holds the waits that run on a goroutine of their own.
	background []backgroundWait
}

type backgroundWait struct {
	path *world.Path
	// feeds tells that the goroutine goes on to start a source of work, and acts that it goes on to do anything.
	feeds, acts bool
}

// unprotected returns the paths on which a use can come before all of the waits.
// Where the package's callers can reach the informer, they are trusted to wait.
func (c *cache) unprotected(uses, waits world.Steps) []*world.Path {
	return slices.DeleteFunc(c.unwaited(uses, waits), func(use *world.Path) bool {
		return (c.IsExposed() || c.IsEscaped()) && !c.startsOnlyIn(use.Scope)
	})
}

// unwaited is unprotected without that trust.
func (c *cache) unwaited(uses, waits world.Steps) []*world.Path {
	after := c.Graph.After(waits)
	if len(order.Uncovered(after.Paths(uses))) == 0 {
		return nil
	}
	cover := &coverage{cache: c, after: after.Relay(), startPaths: c.Graph.Paths(c.Starts)}
	for _, path := range c.Graph.Paths(waits) {
		if path.Launch != nil {
			cover.background = append(cover.background, c.background(path))
		}
	}
	return slices.DeleteFunc(order.Uncovered(after.Paths(uses)), cover.excuses)
}

// maxSourceDepth bounds the calls between a wait and the work that it is taken to hold back. Any long enough chain of
// calls sends or starts something.
const maxSourceDepth = 3

func (c *cache) background(wait *world.Path) backgroundWait {
	b := backgroundWait{path: wait}
	var note func(step *world.Step, depth int)
	note = func(step *world.Step, depth int) {
		op := step.Op()
		sends := step.Kind == world.Signal && op.Kind == ir.Send && op.Args[1] != ir.None &&
			step.Func().Ops[op.Args[1]].Class != ir.Error
		b.feeds = b.feeds || sends || step.Kind == world.Start
		b.acts = b.acts || !op.Has(ir.Deferred) &&
			world.Is(world.Launch, world.Offer, world.Unseen, world.Serve, world.Publish, world.Signal)(step)
		if step.Callee == nil || step.Via == world.Once || depth == maxSourceDepth {
			return
		}
		for _, inner := range step.Callee.Steps {
			note(inner, depth+1)
		}
	}
	for _, at := range wait.Local() {
		for _, step := range at.Frame.Steps.Where(at.Precedes) {
			note(step, 0)
		}
	}
	return b
}

// harmless lists the kinds of early use that cannot happen, or that the program makes good.
var harmless = []func(*coverage, *world.Path) bool{
	(*coverage).suitsHandler, (*coverage).requeues, (*coverage).readsOwnKey, (*coverage).inOtherMode, (*coverage).isRedone,
	(*coverage).isLockedOut, (*coverage).awaitsReadyFlag,
}

// excuses reports whether a use may be safe although no wait comes before it on its own path.
func (c *coverage) excuses(use *world.Path) bool {
	if use.Has(isScrape) || slices.ContainsFunc(harmless, func(is func(*coverage, *world.Path) bool) bool { return is(c, use) }) {
		return true
	}
	for _, wait := range c.background {
		if use.Has(func(s *world.Step) bool { return s == wait.path.Goroutine() }) {
			continue
		}
		running := wait.path.Scope == use.Scope || wait.path.Scope == use.Scope.Constructor || c.startsOnlyIn(wait.path.Scope)
		if wait.feeds && running && caches.HandlerOf(use) == nil || c.isProbe(wait.path) && use.Has(isRequest) {
			return true
		}
	}
	if c.startsOnlyIn(use.Scope) {
		return false
	}
	// The informer is started elsewhere, and nothing is known of the order in which unseen code calls the two.
	return c.offersWait(use.Scope)
}

// inOtherMode reports whether a use lies on a branch on which the informer is not started at all.
func (c *coverage) inOtherMode(use *world.Path) bool {
	return len(c.startPaths) > 0 && !slices.ContainsFunc(c.startPaths, func(start *world.Path) bool {
		return !order.Exclusive(start, use)
	})
}

// isLockedOut reports whether a use holds a lock that is held from the informer's creation until its wait has ended.
func (c *coverage) isLockedOut(use *world.Path) bool {
	holds := func(lock *world.Step) func(*world.Step) bool {
		return func(s *world.Step) bool {
			return world.HeldAt(s).Any(func(held *world.Step) bool { return held.Object == lock.Object })
		}
	}
	origin := c.Origin()
	return c.Waits.Any(func(wait *world.Step) bool {
		return world.HeldAt(wait).Any(func(lock *world.Step) bool {
			return use.Local().Any(holds(lock)) && wait.Frame.Steps.Any(func(s *world.Step) bool {
				return s.Precedes(wait) && s.Reaches(func(made *world.Step) bool { return made == origin }) && holds(lock)(s)
			})
		})
	})
}

func (c *cache) startsOnlyIn(scope *world.Frame) bool {
	return len(c.Starts) > 0 && !c.Starts.Any(func(start *world.Step) bool {
		return !world.Above(world.Steps{start}, world.InScope)[scope]
	})
}

// offersWait reports whether another scope waits, so that its caller can be sure of the cache.
func (c *coverage) offersWait(except *world.Frame) bool {
	return slices.ContainsFunc(c.Graph.Scopes, func(scope *world.Frame) bool { return scope != except && c.after.Passes(scope) }) ||
		slices.ContainsFunc(c.background, func(wait backgroundWait) bool {
			return wait.acts && wait.path.Scope != except && (c.startsOnlyIn(wait.path.Scope) || !slices.Contains(c.Presence, wait.path.Step))
		})
}
