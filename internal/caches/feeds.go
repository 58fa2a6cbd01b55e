package caches

import (
	"slices"

	"github.com/startuplint/startuplint/internal/ir"
	"github.com/startuplint/startuplint/internal/world"
)

// QueueOf returns the work queue whose item a path is working on, or nil.
func QueueOf(path *world.Path) *world.Object {
	for _, at := range path.Local() {
		if take := at.Frame.Of(world.Dequeue).Where(func(s *world.Step) bool { return s.Precedes(at) }).First(); take != nil {
			return take.Object
		}
	}
	return nil
}

// isWokenByOwnEvents reports whether a path runs in the informer's own handler, or in a worker that only those feed.
func (c *Cache) isWokenByOwnEvents(path *world.Path) bool {
	if handler := HandlerOf(path); handler != nil {
		return handler.Informer.MayBe(c.Informer)
	}
	return path.Local().Any(func(at *world.Step) bool {
		return slices.Concat(at.Frame.Of(world.Dequeue), at.Frame.Of(world.Await)).Any(func(take *world.Step) bool {
			return !at.Outside() && at.Func().Dominates(take.Ref, at.Ref) && c.isOwnQueue(take.Object)
		})
	})
}

// isOwnQueue reports whether nothing but the informer's handlers, and the queue's own workers, add to a queue or channel.
func (c *Cache) isOwnQueue(queue *world.Object) bool {
	if !c.Feeds(queue) {
		return false
	}
	own, ok := c.ownQueues[queue]
	if !ok {
		adds := queue.Steps.Of(world.Enqueue, world.Signal).Where(func(add *world.Step) bool { return add.Op().Kind != ir.Close })
		own = !slices.ContainsFunc(c.Graph.Paths(adds), func(add *world.Path) bool {
			handler := HandlerOf(add)
			return QueueOf(add) != queue && (handler == nil || !handler.Informer.MayBe(c.Informer))
		})
		c.ownQueues[queue] = own
	}
	return own
}

// HandlerOf returns the event handler that a path runs in, or nil.
func HandlerOf(path *world.Path) *world.Handler {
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

// FedQueues returns the queues and channels that the informer's events reach, and whether they do so directly and not
// through a worker.
func (c *Cache) FedQueues() map[*world.Object]bool {
	if c.fed == nil {
		c.fed, c.ownQueues = map[*world.Object]bool{}, map[*world.Object]bool{}
		var queues []*world.Object
		for _, handler := range c.Handlers {
			queues = append(queues, QueuesOf(handler)...)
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

// Feeds reports whether one of the informer's handlers adds to the queue.
func (c *Cache) Feeds(queue *world.Object) bool {
	return queue != nil && c.FedQueues()[queue]
}

// WorkersOf returns the frames that take items from the queues.
func WorkersOf(queues []*world.Object) (workers []*world.Frame) {
	for _, queue := range queues {
		if queue != nil {
			for _, take := range queue.Steps.Of(world.Dequeue) {
				workers = append(workers, take.Frame)
			}
		}
	}
	return workers
}

// fedBy returns the work queues to which the workers of the given ones add.
func fedBy(queues []*world.Object) (fed []*world.Object) {
	world.Below(func(s *world.Step) bool {
		if s.Kind == world.Enqueue {
			fed = append(fed, s.Object)
		}
		return s.Kind == world.Call
	}, WorkersOf(queues)...)
	return fed
}

// QueuesOf returns the work queues and channels that a handler feeds.
func QueuesOf(handler *world.Handler) []*world.Object {
	var queues []*world.Object
	for _, step := range StepsOf(handler).Of(world.Enqueue, world.Signal) {
		queues = append(queues, step.Object)
	}
	return queues
}

// StepsOf returns all that a handler does on its own goroutine.
func StepsOf(handler *world.Handler) world.Steps {
	return StepsBelow(handler.Steps.Of(world.Launch, world.Offer))
}

// StepsBelow returns all that the callees of some steps do on their own goroutines.
func StepsBelow(runs world.Steps) world.Steps {
	var steps world.Steps
	for _, run := range runs {
		run.Callee.Reaches(func(s *world.Step) bool {
			steps = append(steps, s)
			return false
		})
	}
	return steps
}
