package informersync

import (
	"github.com/startuplint/startuplint/internal/caches"
	"github.com/startuplint/startuplint/internal/world"
)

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
