package harm

import (
	"slices"

	"github.com/startuplint/startuplint/internal/caches"
	"github.com/startuplint/startuplint/internal/flow"
	"github.com/startuplint/startuplint/internal/ir"
	"github.com/startuplint/startuplint/internal/known"
	"github.com/startuplint/startuplint/internal/world"
)

// OfMiss returns the harm of a read that comes before its cache has synced.
func OfMiss(c *caches.Cache, read *world.Path) Harm {
	m := &miss{Cache: c}
	q := inquire(c.Graph.TracerAbout(c.Informer, m.failsToo), read, missed(read.Step))
	q.turn = outlasting(read)
	q.redone = func(e effect) bool { return m.redoes(q, e) }
	return m.tempered(q, q.judge(scraped, crashes, asksServer, m.asksAgain, checksFirst, destroys, m.invents, remembers, retries, refuses, fails, stopsGroup,
		writes, answers, handsOn, createsAgain, m.filtersOut, drops, keeps, buildsIn, latches, m.isMadeGood))
}

// missed returns the results of a read that finds nothing.
func missed(read *world.Step) []flow.Value {
	switch op := read.Op(); {
	case read.Kind == world.List:
		return []flow.Value{flow.Lacking}
	case op.Number == 3:
		// A store returns the item, whether it exists, and an error.
		return []flow.Value{flow.Lacking, flow.Lacking}
	case op.Number == 1:
		return []flow.Value{flow.NotFound}
	}
	return []flow.Value{flow.Lacking, flow.NotFound}
}

// failsToo returns the results of a second read of the cache, or of creating what the first has missed. It may return nil.
func (m *miss) failsToo(step *world.Step) []flow.Value {
	switch {
	case step.Informer == m.Informer && (step.Kind == world.Get || step.Kind == world.List):
		return missed(step)
	case m.IsCreatedBy(step) && !namesAnew(step):
		return turnedDown(step)
	}
	return nil
}

// scraped finds a read for metrics, which the next scrape makes again.
func scraped(q *inquiry) (Harm, bool) {
	if _, crash := crashes(q); crash || q.turn.occasion != scrape {
		return Harm{}, false
	}
	return Harm{Level: None, Does: "the next scrape corrects it", At: q.read.Step}, true
}

// asksServer finds that a miss is put to the API server.
func asksServer(q *inquiry) (Harm, bool) {
	for _, e := range q.effects {
		if e.How != flow.Provoked {
			continue
		}
		if e.act == asks && e.isNear() {
			return Harm{Level: None, Does: "a miss is put to the API server", At: e.step(), Asks: true}, true
		}
		if e.act == reaches && e.isDirect() && e.Up == q.read.Up {
			break
		}
	}
	return Harm{}, false
}

// checksFirst finds that what the answer would have deleted is first looked up on the API server.
func checksFirst(q *inquiry) (Harm, bool) {
	deletion, ok := q.effects.find(effect.deletesEarly)
	if !ok {
		return Harm{}, false
	}
	check, ok := q.effects.find(func(e effect) bool {
		return e.act == asks && slices.ContainsFunc(e.Operands, flow.Value.Tainted) && deletion.at.Has(func(call *world.Step) bool {
			return call.Frame == e.Step.Frame && hangsOn(call, e.Step)
		})
	})
	if !ok {
		return Harm{}, false
	}
	return Harm{Level: Heals, Does: "make needless requests", At: check.Step}, true
}

// hangsOn reports whether the result of another step of its function decides whether a step runs.
func hangsOn(step, other *world.Step) bool {
	return slices.ContainsFunc(step.Func().Conditions(step.Ref), func(cond ir.Ref) bool {
		return flow.Derives(step.Func(), cond, func(op *ir.Op) bool { return op == other.Op() })
	})
}

// isNear reports whether the operation is the changed one itself, or lies in the function that this calls.
func (e effect) isNear() bool { return e.isDirect() || e.at.Up.Up == e.Path.Up }

// asksAgain finds that a miss leads to another look at the same cache, in a loop that pauses.
func (m *miss) asksAgain(q *inquiry) (Harm, bool) {
	for _, change := range q.trace.Changes() {
		if change.How != flow.Provoked {
			continue
		}
		rereads := func(s *world.Step) bool { return s.Kind == q.read.Step.Kind && s.Informer == m.Informer }
		if steps := change.Step.Siblings(); steps.Any(rereads) && change.Step.SharesLoop(world.Sleep) {
			return Harm{Level: Heals, Does: "fail until it is retried", At: change.Step}, true
		}
	}
	return Harm{}, false
}

// isAnswered reports whether wrong data goes to a caller, or to a function value, of which nothing more can be seen.
func (q *inquiry) isAnswered() bool {
	if ret, ok := q.outcome(); ok && slices.ContainsFunc(ret.Results, flow.Value.Misleads) {
		return true
	}
	return q.effects.has(func(e effect) bool { return (e.act == enqueues || e.act == works) && e.isDirect() && e.Misleads() })
}

// invents finds a miss that is answered with a made-up object, which is then acted on.
func (m *miss) invents(q *inquiry) (Harm, bool) {
	for _, guess := range m.GuessesOf(q.read.Step) {
		acted := q.effects.has(func(e effect) bool { return e.act == reaches && e.impact != known.Creates })
		if (acted || q.isAnswered()) && !guess.IsBlank() && q.read.Has(func(s *world.Step) bool { return s.Frame == guess.Step.Frame }) {
			return Harm{Level: Lasts, Does: "pass a made-up " + m.Name + " off as the real one", At: guess.Made}, true
		}
	}
	return Harm{}, false
}

// filtersOut finds an event that a filter turns away for want of an object of which the program hears nothing later.
func (m *miss) filtersOut(q *inquiry) (Harm, bool) {
	ret, ok := q.outcome()
	if !ok || q.turn.occasion != event || len(ret.Results) != 1 || ret.Step.Func().Results[0].Class != ir.Bool {
		return Harm{}, false
	}
	isLost := ret.Results[0].Early == ir.IsZero && !q.turn.changed && len(m.Handlers) == 0
	return Harm{Level: Lasts, Does: "drop an event for good", At: ret.Step}, isLost
}
