package informersync

import (
	"slices"

	"github.com/startuplint/startuplint/internal/ir"
	"github.com/startuplint/startuplint/internal/replay"
)

// A coverage tells which uses of a cache some waits protect.
type coverage struct {
	*cache
	order      *replay.Order
	startPaths []*replay.Path
	// background holds the waits that run on a goroutine of their own.
	background []backgroundWait
}

type backgroundWait struct {
	path *replay.Path
	// feeds tells that the goroutine goes on to start a source of work, and acts that it goes on to do anything.
	feeds, acts bool
}

// unprotected returns the paths on which a use can come before all of the waits.
// Where the package's callers can reach the informer, they are trusted to wait.
func (c *cache) unprotected(uses, waits replay.Steps) []*replay.Path {
	return slices.DeleteFunc(c.unwaited(uses, waits), func(use *replay.Path) bool {
		return (c.exposed() || c.escaped()) && !c.startsOnlyIn(use.Scope)
	})
}

// unwaited is unprotected without that trust.
func (c *cache) unwaited(uses, waits replay.Steps) []*replay.Path {
	order := c.world.After(waits)
	if len(replay.Uncovered(order.Paths(uses))) == 0 {
		return nil
	}
	cover := &coverage{cache: c, order: order.Relay(), startPaths: c.world.Paths(c.starts)}
	for _, path := range c.world.Paths(waits) {
		if path.Launch != nil {
			cover.background = append(cover.background, c.background(path))
		}
	}
	return slices.DeleteFunc(replay.Uncovered(order.Paths(uses)), cover.excuses)
}

// maxSourceDepth bounds the calls between a wait and the work that it is taken to hold back. Any long enough chain of
// calls sends or starts something.
const maxSourceDepth = 3

func (c *cache) background(wait *replay.Path) backgroundWait {
	b := backgroundWait{path: wait}
	var note func(step *replay.Step, depth int)
	note = func(step *replay.Step, depth int) {
		op := step.Op()
		sends := step.Kind == replay.Signal && op.Kind == ir.Send && op.Args[1] != ir.None &&
			step.Func().Ops[op.Args[1]].Class != ir.Error
		b.feeds = b.feeds || sends || step.Kind == replay.Start
		b.acts = b.acts || !op.Has(ir.Deferred) &&
			replay.Is(replay.Launch, replay.Offer, replay.Unseen, replay.Serve, replay.Publish, replay.Signal)(step)
		if step.Callee == nil || step.Via == replay.Once || depth == maxSourceDepth {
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
var harmless = []func(*coverage, *replay.Path) bool{
	(*coverage).suitsHandler, (*coverage).requeues, (*coverage).readsOwnKey, (*coverage).inOtherMode, (*coverage).isRedone,
	(*coverage).isLockedOut, (*coverage).awaitsReadyFlag,
}

// excuses reports whether a use may be safe although no wait comes before it on its own path.
func (c *coverage) excuses(use *replay.Path) bool {
	if use.Has(isScrape) || slices.ContainsFunc(harmless, func(is func(*coverage, *replay.Path) bool) bool { return is(c, use) }) {
		return true
	}
	for _, wait := range c.background {
		if use.Has(func(s *replay.Step) bool { return s == wait.path.Goroutine() }) {
			continue
		}
		running := wait.path.Scope == use.Scope || wait.path.Scope == use.Scope.Constructor || c.startsOnlyIn(wait.path.Scope)
		if wait.feeds && running && handlerOf(use) == nil || c.isProbe(wait.path) && use.Has(isRequest) {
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
func (c *coverage) inOtherMode(use *replay.Path) bool {
	return len(c.startPaths) > 0 && !slices.ContainsFunc(c.startPaths, func(start *replay.Path) bool {
		return !replay.Exclusive(start, use)
	})
}

// isLockedOut reports whether a use holds a lock that is held from the informer's creation until its wait has ended.
func (c *coverage) isLockedOut(use *replay.Path) bool {
	holds := func(lock *replay.Step) func(*replay.Step) bool {
		return func(s *replay.Step) bool {
			return replay.HeldAt(s).Any(func(held *replay.Step) bool { return held.Object == lock.Object })
		}
	}
	origin := c.origin()
	return c.waits.Any(func(wait *replay.Step) bool {
		return replay.HeldAt(wait).Any(func(lock *replay.Step) bool {
			return use.Local().Any(holds(lock)) && wait.Frame.Steps.Any(func(s *replay.Step) bool {
				return s.Precedes(wait) && s.Reaches(func(made *replay.Step) bool { return made == origin }) && holds(lock)(s)
			})
		})
	})
}

func (c *cache) startsOnlyIn(scope *replay.Frame) bool {
	return len(c.starts) > 0 && !c.starts.Any(func(start *replay.Step) bool {
		return !replay.Above(replay.Steps{start}, replay.InScope)[scope]
	})
}

// offersWait reports whether another scope waits, so that its caller can be sure of the cache.
func (c *coverage) offersWait(except *replay.Frame) bool {
	return slices.ContainsFunc(c.world.Scopes, func(scope *replay.Frame) bool { return scope != except && c.order.Passes(scope) }) ||
		slices.ContainsFunc(c.background, func(wait backgroundWait) bool {
			return wait.acts && wait.path.Scope != except && (c.startsOnlyIn(wait.path.Scope) || !slices.Contains(c.presence, wait.path.Step))
		})
}
