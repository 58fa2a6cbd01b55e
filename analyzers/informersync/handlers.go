package informersync

import (
	"github.com/startuplint/startuplint/internal/caches"
	"github.com/startuplint/startuplint/internal/flow"
	"github.com/startuplint/startuplint/internal/order"
	"github.com/startuplint/startuplint/internal/world"
)

// suitsHandler reports whether a use is in an event handler, and of a kind that does no harm there.
func (c *coverage) suitsHandler(use *world.Path) bool {
	handler := caches.HandlerOf(use)
	return handler != nil && (handler.Informer.MayBe(c.Informer) || c.isMadeGood(use) || c.missEnqueues(use) || c.isAddedLate(handler))
}

// maxDecisionDepth bounds the functions between a handler and a lookup that decides the fate of its event.
const maxDecisionDepth = 3

// isMadeGood reports whether a handler's read is of the kind that this informer's own events make up for: a list of
// those whom the event concerns, or a lookup far down in work that they trigger too.
func (c *coverage) isMadeGood(use *world.Path) bool {
	return len(c.Handlers) > 0 && (use.Step.Kind == world.List || use.Local().Distance() > maxDecisionDepth)
}

// isAddedLate reports whether a handler is added only behind a wait.
func (c *coverage) isAddedLate(handler *world.Handler) bool {
	paths := c.after.Paths(world.Steps{handler.Added})
	return len(paths) > 0 && len(order.Uncovered(paths)) == 0
}

// missEnqueues reports whether all that a miss changes in a handler is that it leaves the matter to a worker.
func (c *coverage) missEnqueues(use *world.Path) bool {
	missed := flow.ConsequenceOf(use.Step, caches.Miss(use.Step)).Outcome
	if missed == nil || len(use.Step.Func().Results) > 0 {
		return false
	}
	isEnqueue, enqueues := world.Is(world.Enqueue), false
	for _, next := range use.Step.Frame.Steps.Where(use.Step.Precedes) {
		switch {
		case next.Reaches(world.Is(world.Publish)), missed.Skips(next.Ref) && next.Reaches(world.Is(world.Enqueue, world.Write, world.Unseen)):
			return false
		case missed.Controls(next.Ref) && missed.Reaches(next.Ref) && !missed.Unsure(next.Ref):
			enqueues = enqueues || next.Reaches(isEnqueue)
		}
	}
	return enqueues
}

// requeues reports whether a read only chooses what to enqueue, while this informer's own handlers feed the same
// queues and channels. What the read misses is then made good when it arrives.
func (c *cache) requeues(use *world.Path) bool {
	isEffect := world.Is(world.Enqueue, world.Signal)
	redone := func(queue *world.Object) bool {
		directly, fed := c.FedQueues()[queue]
		return directly || fed && caches.HandlerOf(use) != nil
	}
	steps, own := use.Local(), caches.QueueOf(use)
	if caches.HandlerOf(use) == nil {
		steps = steps[len(steps)-1:]
	}
	enqueues, differs := false, false
	for _, at := range steps {
		for _, next := range at.Frame.Steps.Where(at.Precedes) {
			next.Reaches(func(s *world.Step) bool {
				// A worker's retry of its own item is not a choice of what to enqueue.
				enqueues = enqueues || (s.Kind == world.Enqueue || s.Kind == world.Signal) && s.Object != own
				differs = differs || s.Kind == world.Publish || isEffect(s) && !redone(s.Object)
				return differs
			})
		}
	}
	return enqueues && !differs
}
