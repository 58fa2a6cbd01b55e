package informersync

import (
	"slices"

	"github.com/startuplint/startuplint/internal/replay"
	"github.com/startuplint/startuplint/internal/summary"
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
	return slices.DeleteFunc(c.unwaited(uses, waits), func(use *replay.Path) bool { return (c.exposed() || c.escaped()) && !c.startsOnlyIn(use.Scope) })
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
		sends := step.Kind == replay.Signal && op.Kind == summary.Send && op.Args[1] != summary.None &&
			step.Func().Ops[op.Args[1]].Class != summary.Error
		b.feeds = b.feeds || sends || step.Kind == replay.Start
		b.acts = b.acts || !op.Has(summary.Deferred) &&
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

// excuses reports whether a use may be safe although no wait comes before it on its own path.
func (c *coverage) excuses(use *replay.Path) bool {
	handler := handlerOf(use)
	if handler != nil && handler.Informer.MayBe(c.Informer) || use.Has(isScrape) || c.requeues(use) {
		return true
	}
	if handler != nil && c.isMadeGood(use) || c.readsOwnKey(use) || c.inOtherMode(use) {
		return true
	}
	for _, wait := range c.background {
		if use.Has(func(s *replay.Step) bool { return s == wait.path.Goroutine() }) {
			continue
		}
		running := wait.path.Scope == use.Scope || wait.path.Scope == use.Scope.Constructor || c.startsOnlyIn(wait.path.Scope)
		if wait.feeds && running && handler == nil || c.isProbe(wait.path) && use.Has(isRequest) {
			return true
		}
	}
	if c.startsOnlyIn(use.Scope) {
		return false
	}
	// The informer is started elsewhere, and nothing is known of the order in which unseen code calls the two.
	return c.offersWait(use.Scope)
}

// maxDecisionDepth bounds the functions between a handler and a lookup that decides the fate of its event.
const maxDecisionDepth = 3

// isMadeGood reports whether a handler's read is of the kind that this informer's own events make up for: a list of
// those whom the event concerns, or a lookup far down in work that they trigger too.
func (c *coverage) isMadeGood(use *replay.Path) bool {
	return len(c.handlers) > 0 && (use.Step.Kind == replay.List || use.Local().Distance() > maxDecisionDepth)
}

// readsOwnKey reports whether a worker gets by key an object that the informer's own handlers enqueue once it is in
// the cache. The program must show that it knows: the worker runs from before the start, or waits for other informers.
func (c *coverage) readsOwnKey(use *replay.Path) bool {
	queue := queueOf(use)
	if use.Step.Kind != replay.Get || queue == nil ||
		!slices.ContainsFunc(c.handlers, func(h *replay.Handler) bool { return slices.Contains(queuesOf(h), queue) }) {
		return false
	}
	return c.startsOnlyIn(use.Scope) && !use.Has(c.world.AfterLaunching(c.starts).Covers) || len(c.waits) == 0 && c.incompleteWait(use) != nil
}

// inOtherMode reports whether a use lies on a branch on which the informer is not started at all.
func (c *coverage) inOtherMode(use *replay.Path) bool {
	return len(c.startPaths) > 0 && !slices.ContainsFunc(c.startPaths, func(start *replay.Path) bool {
		return start.Scope != use.Scope || !replay.Exclusive(start, use)
	})
}

// queueOf returns the work queue whose item a path is working on, or nil.
func queueOf(path *replay.Path) *replay.Object {
	for _, at := range path.Local() {
		if take := at.Frame.Of(replay.Dequeue).Where(func(s *replay.Step) bool { return s.Precedes(at) }).First(); take != nil {
			return take.Object
		}
	}
	return nil
}

func isRequest(step *replay.Step) bool { return step.Via == replay.Request }

// isProbe reports whether a wait is a readiness probe: a request handler that tests the informer and does not read it.
func (c *coverage) isProbe(wait *replay.Path) bool {
	return isRequest(wait.Goroutine()) && !wait.Goroutine().Callee.Reaches(func(s *replay.Step) bool { return slices.Contains(c.reads, s) })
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

// handlerOf returns the event handler that a path runs in, or nil.
func handlerOf(path *replay.Path) *replay.Handler {
	if launch := path.Goroutine(); launch != nil {
		return launch.Handler
	}
	for _, caller := range path.Scope.Callers {
		if caller.Handler != nil {
			return caller.Handler
		}
	}
	return nil
}

// requeues reports whether a read only chooses what to enqueue, while this informer's own handlers feed the same
// queues and channels. What the read misses is then made good when it arrives.
func (c *cache) requeues(use *replay.Path) bool {
	isEffect := replay.Is(replay.Enqueue, replay.Signal)
	redone := map[*replay.Object]bool{}
	for _, handler := range c.handlers {
		for _, step := range stepsOf(handler).Where(isEffect) {
			redone[step.Object] = true
		}
	}
	steps, own := use.Local(), queueOf(use)
	if handlerOf(use) == nil {
		steps = steps[len(steps)-1:]
	}
	enqueues, differs := false, false
	for _, at := range steps {
		for _, next := range at.Frame.Steps.Where(at.Precedes) {
			next.Reaches(func(s *replay.Step) bool {
				// A worker's retry of its own item is not a choice of what to enqueue.
				enqueues = enqueues || (s.Kind == replay.Enqueue || s.Kind == replay.Signal) && s.Object != own
				differs = differs || s.Kind == replay.Publish || isEffect(s) && !redone[s.Object]
				return differs
			})
		}
	}
	return enqueues && !differs
}

// queuesOf returns the work queues and channels that a handler feeds.
func queuesOf(handler *replay.Handler) []*replay.Object {
	var queues []*replay.Object
	for _, step := range stepsOf(handler).Of(replay.Enqueue, replay.Signal) {
		queues = append(queues, step.Object)
	}
	return queues
}

// stepsOf returns all that a handler does on its own goroutine.
func stepsOf(handler *replay.Handler) replay.Steps {
	var steps replay.Steps
	for _, run := range handler.Steps.Of(replay.Launch, replay.Offer) {
		run.Callee.Reaches(func(s *replay.Step) bool {
			steps = append(steps, s)
			return false
		})
	}
	return steps
}
