package informersync

import (
	"github.com/startuplint/startuplint/internal/replay"
)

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

// feeds reports whether one of the informer's handlers adds to the queue.
func (c *cache) feeds(queue *replay.Object) bool {
	return queue != nil && c.fedQueues()[queue]
}

// workersOf returns the frames that take items from the queues.
func workersOf(queues []*replay.Object) (workers []*replay.Frame) {
	for _, queue := range queues {
		if queue != nil {
			for _, take := range queue.Steps.Of(replay.Dequeue) {
				workers = append(workers, take.Frame)
			}
		}
	}
	return workers
}

// fedBy returns the work queues to which the workers of the given ones add.
func fedBy(queues []*replay.Object) (fed []*replay.Object) {
	replay.Below(func(s *replay.Step) bool {
		if s.Kind == replay.Enqueue {
			fed = append(fed, s.Object)
		}
		return s.Kind == replay.Call
	}, workersOf(queues)...)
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
