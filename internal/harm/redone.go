package harm

import (
	"slices"

	"github.com/startuplint/startuplint/internal/caches"
	"github.com/startuplint/startuplint/internal/flow"
	"github.com/startuplint/startuplint/internal/ir"
	"github.com/startuplint/startuplint/internal/world"
)

// A miss is an early read of one cache. What it lacks arrives later, as events.
type miss struct {
	*caches.Cache
	// arrival is nil until it is needed.
	arrival *arrival
}

// An arrival is all that the program does when an object comes into a cache: in its handlers, and in the workers that
// they feed.
type arrival struct {
	funcs map[*ir.Func]bool
	// objects holds the queues and channels that are fed, and the variables that are written.
	objects map[*world.Object]bool
}

// maxQueues bounds the queues through which an event is followed, one after the other.
const maxQueues = 2

func (m *miss) onArrival() *arrival {
	if m.arrival != nil {
		return m.arrival
	}
	a := &arrival{funcs: map[*ir.Func]bool{}, objects: map[*world.Object]bool{}}
	m.arrival = a
	var frames []*world.Frame
	for _, handler := range m.Handlers {
		for _, run := range handler.Steps.Of(world.Launch, world.Offer) {
			if !run.Later {
				frames = append(frames, run.Callee)
			}
		}
	}
	for range maxQueues + 1 {
		frames = a.add(frames)
	}
	return a
}

// add takes in all that the frames do, and returns the workers that they wake.
func (a *arrival) add(frames []*world.Frame) (workers []*world.Frame) {
	for _, frame := range frames {
		a.funcs[frame.Func] = true
	}
	world.Below(func(s *world.Step) bool {
		if s.Callee != nil {
			a.funcs[s.Callee.Func] = true
		}
		changes := s.Kind == world.Enqueue || s.Kind == world.Signal || s.Kind == world.Write
		if changes && s.Object != nil && !a.objects[s.Object] {
			a.objects[s.Object] = true
			for _, take := range s.Object.Steps.Where(isTake) {
				workers = append(workers, take.Frame)
			}
		}
		return s.Kind != world.Offer
	}, frames...)
	return workers
}

// redoes reports whether the missing object's own event makes the program repeat an effect.
func (m *miss) redoes(q *inquiry, e effect) bool {
	a := m.onArrival()
	switch {
	case m.repeats(q.turn):
		return true
	case e.object != nil:
		return a.objects[e.object]
	}
	// The function that does it is run for the event, and not just some helper below that.
	for at := e.at; at != e.Path.Up; at = at.Up {
		if at.Up == e.Path.Up && at.Step.Callee != nil {
			return a.funcs[at.Step.Callee.Func]
		}
	}
	return a.funcs[e.step().Func()]
}

// repeats reports whether the cache's own events lead to the same kind of turn.
func (m *miss) repeats(t turn) bool {
	switch t.occasion {
	case item:
		return m.onArrival().objects[t.queue]
	case event:
		return m.onArrival().funcs[t.frame.Func]
	}
	return false
}

// isMadeGood finds that all that a miss changes is done again when the object arrives, or is left to a worker.
func (m *miss) isMadeGood(q *inquiry) (Harm, bool) {
	changed := q.effects.where(func(e effect) bool { return e.How != flow.Swayed && e.act != asks })
	if q.turn.occasion == event && len(changed) > 0 && !changed.has(func(e effect) bool { return !isHandedOn(e) }) {
		return Harm{Level: None, Does: "a miss only leaves the matter to a worker", At: changed[0].step()}, true
	}
	if len(m.Handlers) == 0 || len(changed) == 0 && !m.repeats(q.turn) || q.turn.occasion == request {
		return Harm{}, false
	}
	shown := func(e effect) bool { return e.act != stores && e.act != enqueues && e.How != flow.Skipped }
	if slices.ContainsFunc(changed, func(e effect) bool { return shown(e) || !m.redoes(q, e) }) {
		return Harm{}, false
	}
	return Harm{Level: None, Does: "the informer's own events do the work again", At: m.Handlers[0].Added}, true
}

func isHandedOn(e effect) bool { return e.act == enqueues && e.How == flow.Provoked }
