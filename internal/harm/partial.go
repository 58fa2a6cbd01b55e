package harm

import (
	"github.com/startuplint/startuplint/internal/caches"
	"github.com/startuplint/startuplint/internal/flow"
	"github.com/startuplint/startuplint/internal/ir"
	"github.com/startuplint/startuplint/internal/world"
)

// OfPartial returns the harm of a read of state that is built from an informer's events, and still lacks some.
func OfPartial(state *caches.Derived, read *world.Path) Harm {
	q := inquire(&flow.Tracer{}, read, []flow.Value{flow.Lacking, flow.Lacking})
	m := &miss{Cache: state.Cache}
	q.redone = func(e effect) bool { return m.redoes(q, e) }
	if state.Queued {
		// State that a worker builds always lags, and programs are written for that. Only damage shows that one is not.
		return q.judge(watchesProgress, destroys, admitted(retries), admitted(fails), writes, lags)
	}
	return q.judge(scraped, watchesProgress, crashes, asksServer, destroys, admitted(retries), admitted(refuses), fails, writes, answers,
		createsAgain, drops, keeps, m.isMadeGood, looksUpItem)
}

// watchesProgress finds a reader that expects the state to grow: it polls, or looks at a counter again and again.
func watchesProgress(q *inquiry) (Harm, bool) {
	_, destructive := destroys(q)
	polls := q.read.Has(func(s *world.Step) bool { return s.Via == world.Condition })
	if _, damages := writes(q); destructive || damages || !polls && !q.rereadsCounter() {
		return Harm{}, false
	}
	return Harm{Level: None, Does: "the reader expects the state to grow", At: q.read.Step}, true
}

func (q *inquiry) rereadsCounter() bool {
	return q.read.Step.Op().Class == ir.Number && q.turn.occasion == tick
}

// looksUpItem finds a worker's lookup of one key. A missing entry is then an event yet to come.
func looksUpItem(q *inquiry) (Harm, bool) {
	return Harm{Level: None, Does: "a missing entry is an event yet to come", At: q.read.Step}, q.turn.occasion == item && q.read.Step.LooksUp()
}

func lags(q *inquiry) (Harm, bool) {
	return Harm{Level: None, Does: "nothing lasting is done with it", At: q.read.Step}, true
}
