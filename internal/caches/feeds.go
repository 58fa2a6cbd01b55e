package caches

import (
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
		c.fed = map[*world.Object]bool{}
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
