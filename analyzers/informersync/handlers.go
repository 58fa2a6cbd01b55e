package informersync

import (
	"slices"

	"github.com/startuplint/startuplint/internal/replay"
	"github.com/startuplint/startuplint/internal/summary"
)

// maxDecisionDepth bounds the functions between a handler and a lookup that decides the fate of its event.
const maxDecisionDepth = 3

// isMadeGood reports whether a handler's read is of the kind that this informer's own events make up for: a list of
// those whom the event concerns, or a lookup far down in work that they trigger too.
func (c *coverage) isMadeGood(use *replay.Path) bool {
	return len(c.handlers) > 0 && (use.Step.Kind == replay.List || use.Local().Distance() > maxDecisionDepth)
}

// isAddedLate reports whether a handler is added only behind a wait.
func (c *coverage) isAddedLate(handler *replay.Handler) bool {
	paths := c.order.Paths(replay.Steps{handler.Added})
	return len(paths) > 0 && len(replay.Uncovered(paths)) == 0
}

// missEnqueues reports whether all that a miss changes in a handler is that it leaves the matter to a worker.
func (c *coverage) missEnqueues(use *replay.Path) bool {
	missed := c.world.Consequence(use.Step, miss(use.Step)).Outcome
	if missed == nil || len(use.Step.Func().Results) > 0 {
		return false
	}
	isEnqueue, enqueues := replay.Is(replay.Enqueue), false
	for _, next := range use.Step.Frame.Steps.Where(use.Step.Precedes) {
		switch {
		case next.Reaches(replay.Is(replay.Publish)), missed.Skips(next.Ref) && next.Reaches(replay.Is(replay.Enqueue, replay.Write, replay.Unseen)):
			return false
		case missed.Controls(next.Ref) && missed.Reaches(next.Ref) && !missed.Unsure(next.Ref):
			enqueues = enqueues || next.Reaches(isEnqueue)
		}
	}
	return enqueues
}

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
		return read.Precedes(next) && !next.Op().Has(summary.Deferred) && !missed.Skips(next.Ref)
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
	redone := func(queue *replay.Object) bool {
		directly, fed := c.fedQueues()[queue]
		return directly || fed && handlerOf(use) != nil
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
				differs = differs || s.Kind == replay.Publish || isEffect(s) && !redone(s.Object)
				return differs
			})
		}
	}
	return enqueues && !differs
}

// fedQueues returns the queues and channels that the informer's events reach, and whether they do so directly and not
// through a worker.
func (c *cache) fedQueues() map[*replay.Object]bool {
	if c.fed == nil {
		c.fed = map[*replay.Object]bool{}
		var queues []*replay.Object
		for _, handler := range c.handlers {
			queues = append(queues, queuesOf(handler)...)
		}
		for _, queue := range fedBy(queues) {
			c.fed[queue] = false
		}
		for _, queue := range queues {
			c.fed[queue] = true
		}
	}
	return c.fed
}

// fedBy returns the work queues to which the workers of the given ones add.
func fedBy(queues []*replay.Object) (fed []*replay.Object) {
	var workers []*replay.Frame
	for _, queue := range queues {
		if queue != nil {
			for _, take := range queue.Steps.Of(replay.Dequeue) {
				workers = append(workers, take.Frame)
			}
		}
	}
	replay.Below(func(s *replay.Step) bool {
		if s.Kind == replay.Enqueue {
			fed = append(fed, s.Object)
		}
		return s.Kind == replay.Call
	}, workers...)
	return fed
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
	return stepsBelow(handler.Steps.Of(replay.Launch, replay.Offer))
}

func stepsBelow(runs replay.Steps) replay.Steps {
	var steps replay.Steps
	for _, run := range runs {
		run.Callee.Reaches(func(s *replay.Step) bool {
			steps = append(steps, s)
			return false
		})
	}
	return steps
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

// feeds reports whether one of the informer's handlers adds to the queue.
func (c *cache) feeds(queue *replay.Object) bool {
	return queue != nil && c.fedQueues()[queue]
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
		for _, queue := range queuesOf(handler) {
			if queue != nil {
				for _, take := range queue.Steps.Of(replay.Dequeue) {
					consumers = append(consumers, take.Frame)
				}
			}
		}
	}
	repeated := map[*summary.Func]bool{}
	replay.Below(func(s *replay.Step) bool {
		repeated[s.Func()] = true
		return s.Kind == replay.Call
	}, consumers...)
	return len(perObject) > 0 && !perObject.Any(func(s *replay.Step) bool { return s.Callee == nil || !repeated[s.Callee.Func] })
}
