package harm

import (
	"slices"
	"strings"

	"github.com/startuplint/startuplint/internal/flow"
	"github.com/startuplint/startuplint/internal/ir"
	"github.com/startuplint/startuplint/internal/known"
	"github.com/startuplint/startuplint/internal/world"
)

// tempered lowers a lasting harm that needs a coincidence, or that something else is likely to put right. Only a
// failure on the way tempers a crash, or an object that is deleted or created.
func (m *miss) tempered(q *inquiry, harm Harm) Harm {
	if harm.Level == Lasts && q.read.Local().Any(handlesFailure) {
		return healing(harm)
	}
	if harm.Level == Lasts && harm.At != nil && harm.At.Op().Kind == ir.Store && !harm.Crashes && m.isFollowedIn(harm.At.Func().Package) {
		return healing(harm)
	}
	damage, ok := q.effects.find(func(e effect) bool { return e.step() == harm.At })
	if harm.Level != Lasts || !ok || damage.isFinal() {
		return harm
	}
	// An object must change in the moment that the cache takes to sync.
	needsChange := q.turn.changed
	if needsChange || m.comesAgain(q, damage) || m.isQueuedAnyway(q, damage) || m.isTakenUp(q, damage) || m.isRewritten(q, damage) ||
		m.isResynced(q, damage) {
		return healing(harm)
	}
	return harm
}

// handlesFailure reports whether a step runs only if a call of its function has failed.
func handlesFailure(step *world.Step) bool { return !step.Outside() && flow.FollowsFailure(step) }

func healing(harm Harm) Harm {
	harm.Level, harm.Does = Heals, strings.TrimSuffix(harm.Does, " for good")
	return harm
}

// isFollowedIn reports whether a package hears of the cache's objects, and changes its own state for them.
func (m *miss) isFollowedIn(path string) bool {
	for object := range m.onArrival().objects {
		if object.Steps.Of(world.Write).Any(func(write *world.Step) bool { return write.Func().Package == path }) {
			return true
		}
	}
	return false
}

func (e effect) isFinal() bool {
	return e.act == panics || e.act == exits || e.runsEarly() && (e.impact == known.Deletes || e.impact == known.Creates)
}

// comesAgain reports whether the damage stays in the process or is work left out, and a clock queues the work again.
func (m *miss) comesAgain(q *inquiry, damage effect) bool {
	if q.turn.occasion != item || q.turn.queue == nil || damage.act == reaches && damage.runsEarly() {
		return false
	}
	return slices.ContainsFunc(m.Graph.Paths(q.turn.queue.Steps.Of(world.Enqueue, world.Signal)), func(add *world.Path) bool {
		return turnOf(add).occasion == tick
	})
}

// isResynced reports whether work is left out that each resync asks for again: through an update handler that makes the
// same read, or queues the same item, whatever has changed.
func (m *miss) isResynced(q *inquiry, lost effect) bool {
	repeats := m.Reads.Where(func(read *world.Step) bool { return read.Op() == q.read.Step.Op() })
	if q.turn.occasion == item && q.turn.queue != nil {
		repeats = q.turn.queue.Steps.Of(world.Enqueue)
	}
	return lost.How == flow.Skipped && slices.ContainsFunc(m.Graph.Paths(repeats), func(again *world.Path) bool {
		update, first := turnOf(again), again.Local()[0]
		if update.handler == nil || !update.changed || update.frame.Func.Params < 2 {
			return false
		}
		factory := update.handler.Informer.Factory
		return factory != nil && factory.Resyncs && len(first.Func().Conditions(first.Ref)) == 0
	})
}

// isQueuedAnyway reports whether a handler only fails to enqueue keys for a worker that another informer's first list feeds.
func (m *miss) isQueuedAnyway(q *inquiry, lost effect) bool {
	if q.turn.occasion != event || lost.act != enqueues || lost.object == nil {
		return false
	}
	return slices.ContainsFunc(m.Graph.Paths(lost.object.Steps.Of(world.Enqueue)), func(add *world.Path) bool {
		other := turnOf(add)
		return other.occasion == event && !other.changed && other.frame.Func != q.turn.frame.Func && !m.isReadOn(add)
	})
}

// isTakenUp reports whether a handler has done nothing outside the process, and either has queued the matter or
// is part of a program that hears of the missing object too.
func (m *miss) isTakenUp(q *inquiry, damage effect) bool {
	if q.turn.occasion != event || damage.act == reaches && damage.runsEarly() {
		return false
	}
	if q.effects.has(isHandedOn) {
		return true
	}
	return damage.How == flow.Skipped && slices.ContainsFunc(m.Handlers, func(h *world.Handler) bool {
		return h.Steps.Of(world.Launch, world.Offer).Any(func(run *world.Step) bool { return !run.Later })
	})
}

// isReadOn reports whether the goroutine of a path reads the cache too, and so can miss as well.
func (m *miss) isReadOn(path *world.Path) bool {
	return path.Local()[0].Frame.Reaches(func(s *world.Step) bool { return slices.Contains(m.Reads, s) })
}

// isRewritten reports whether the damage is a write that the missing object's own event makes again, and that either
// only describes an object or is made for a caller who cannot be seen.
func (m *miss) isRewritten(q *inquiry, write effect) bool {
	if write.act != reaches || len(m.Handlers) == 0 {
		return false
	}
	return q.turn.occasion == unknown || known.WritesStatus(write.step().Op().Name) && q.redone(write)
}
