package harm

import (
	"github.com/startuplint/startuplint/internal/caches"
	"github.com/startuplint/startuplint/internal/flow"
	"github.com/startuplint/startuplint/internal/ir"
	"github.com/startuplint/startuplint/internal/world"
)

// OfPartial returns the harm of a read of state that is built from an informer's events, and still lacks some.
func OfPartial(state *caches.Derived, read *world.Path) Harm {
	q := inquire(state.Cache.Graph.Tracer(), read, []flow.Value{flow.Lacking, flow.Lacking})
	m := &miss{Cache: state.Cache}
	q.redone = func(e effect) bool { return m.redoes(q, e) }
	switch {
	case caches.Claims(read.Step):
		return q.judge(asksServer, writes, handsOutTaken, lags)
	case state.Queued && read.IsRequest():
		return q.judge(watchesProgress, destroysNear, admitted(refuses), servesPart)
	case state.Queued:
		// State that a worker builds always lags, and programs are written for that. Only a deletion shows that one is not.
		return q.judge(watchesProgress, confirms, destroysNear, admitted(retries), admitted(fails), healed(writes), lags)
	}
	if _, deletes := destroys(q); !deletes && isBrief(state, q) {
		return ofHandlers(q, m).AtMost(Heals)
	}
	return ofHandlers(q, m)
}

// handsOutTaken follows the key that an allocator returns, and that may be taken already, into its caller.
func handsOutTaken(q *inquiry) (Harm, bool) {
	call := q.read.Up
	if call == q.read.Launch || call.Step.Outside() || call.Step.Via != world.Direct {
		return Harm{}, false
	}
	return writes(inquire(q.tracer, call, []flow.Value{{Differs: true}}))
}

// isBrief reports whether little is likely to come of a handler's lag: it has one object to see, the reader is a worker
// that comes back to its item, or nothing shows that the reader's caller is up by then.
func isBrief(state *caches.Derived, q *inquiry) bool {
	isWorker := q.turn.occasion == item && !q.read.IsRequest()
	return state.Cache.Pinned || isWorker || q.read.Scope.Callers.Any(world.Is(world.Offer))
}

func ofHandlers(q *inquiry, m *miss) Harm {
	return q.judge(scraped, watchesProgress, crashes, confirms, fetchesInstead, destroys, admitted(retries), admitted(refuses), failsIfEmpty, writes,
		answers, createsAgain, drops, keeps, m.isMadeGood, looksUpItem)
}

// confirms finds that a missing entry is looked up at its source: the API server, or the cache that the state lags behind.
func confirms(q *inquiry) (Harm, bool) {
	for _, change := range q.trace.Changes() {
		if change.How == flow.Provoked && q.read.Step.LooksUp() && change.Step.Siblings().Any(world.Is(world.ClientRead, world.Get)) {
			return Harm{Level: None, Does: "a missing entry is looked up in the cache", At: change.Step}, true
		}
	}
	return asksServer(q)
}

// destroysNear is destroys, but trusts only a deletion in the package that keeps the state. A general-purpose table is
// filled by many workers for many ends.
func destroysNear(q *inquiry) (Harm, bool) {
	deletion, ok := destroys(q)
	if ok && (deletion.At.Func().Package != q.read.Step.Func().Package || q.read.Local()[0].Func().Package != q.read.Step.Func().Package) {
		deletion = deletion.AtMost(Heals)
	}
	return deletion, ok
}

// healed makes a note of an end that the next turn is likely to put right.
func healed(find rule) rule {
	return func(q *inquiry) (Harm, bool) {
		harm, ok := find(q)
		return harm.AtMost(Heals), ok
	}
}

// failsIfEmpty is fails, unless the state does damage once it holds a part of the list.
func failsIfEmpty(q *inquiry) (Harm, bool) {
	failure, ok := fails(q)
	if !ok || q.read.Step.LooksUp() {
		return failure, ok
	}
	if damage := inquire(q.tracer, q.read, []flow.Value{{Differs: true}}).judge(destroys, answers); damage.Level == Lasts {
		return damage, true
	}
	return failure, true
}

// OfUnfinished returns the harm of a read of a table that a reconciler has yet to finish. Like a worker's, it always lags.
func OfUnfinished(read *world.Path) Harm {
	q := inquire(new(flow.Archive).Tracer(), read, []flow.Value{flow.Lacking, flow.Lacking})
	return q.judge(watchesProgress, confirms, destroys, admitted(retries), admitted(refuses), admitted(fails), writes, answers, lags)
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

// servesPart is the end of a request that is answered from what a worker has built so far.
func servesPart(q *inquiry) (Harm, bool) {
	return Harm{Level: Heals, Does: "serve an incomplete answer", At: q.read.Step}, true
}
