package informersync

import (
	"cmp"
	"slices"

	"github.com/startuplint/startuplint/internal/caches"
	"github.com/startuplint/startuplint/internal/order"
	"github.com/startuplint/startuplint/internal/repair"
	"github.com/startuplint/startuplint/internal/world"
)

// repairLateRequest puts a request and the Start that it has missed in order, with a wait if the reads have none.
func repairLateRequest(c *caches.Cache, request, missed *world.Path) (ways repair.FirstOf) {
	start, asks, ok := world.Fork(missed, request)
	if !ok || hidesEmptyCache(c) {
		return nil
	}
	// A request under a condition may be of a resource that the cluster does not always have.
	mayWait := caches.AlwaysLeadsTo(start, request) && caches.MayBlock(c.Graph, start)
	needsWait := slices.ContainsFunc(c.Uses(), func(u order.Use) bool { return u.Verdict != order.Ordered })
	if needsWait && !mayWait {
		return nil
	}
	informer, starts := informerOf(c.Informer), positionsOf(c.Starts)
	thenWait := func(edit repair.Repair, after *world.Step) repair.Repair {
		if !needsWait || caches.IsAwaitedAfter(c.Factory, after) {
			return edit
		}
		return repair.AllOf{edit, repair.InsertWait{After: after.Position(), Beside: start.Position(), For: informer, Starts: starts}}
	}
	isOwnLine := start.Op() == missed.Step.Op()
	last, reliance := caches.LastRequest(c.Graph, c.Factory, start)
	if isOwnLine && last != nil {
		ways = append(ways, thenWait(repair.MoveStart{Start: start.Position(), Past: last.Position(), Limit: positionOf(reliance)}, last))
	}
	if isOwnLine && mayWait {
		ways = append(ways, thenWait(repair.RequestFirst{Start: start.Position(), Informer: informer}, start))
	}
	if last = cmp.Or(last, asks); request.Goroutine() == nil || missed.Has(func(s *world.Step) bool { return s == request.Goroutine() }) {
		ways = append(ways, thenWait(repair.StartAgain{
			Informer: informer, After: last.Position(), Beside: start.Position(), Limit: positionOf(c.FirstReliance(start)), Starts: starts,
		}, last))
	}
	return ways
}

// repairReturned makes a function that starts an informer on its own goroutine wait before it returns the lister.
func repairReturned(c *caches.Cache, start *world.Path, at *world.Step) repair.FirstOf {
	if start.Launch != nil && start.Launch.Step.Op() == start.Step.Op() {
		start = start.Launch
	}
	if start.Up.Has(world.Is(world.Launch)) || at.Op() != start.Step.Op() || hidesEmptyCache(c) {
		return nil
	}
	return repairStart(c, start.Step)
}

// hasReadAhead reports whether one of a factory's caches could be read too early even if a wait, which a step
// leads to, did wait.
func hasReadAhead(w *order.Graph, wait *world.Path, after *world.Step) bool {
	follows := func(s *world.Step) bool { return s.Frame == after.Frame && after.Precedes(s) }
	isAhead := func(u use) bool {
		return (u.Verdict == order.Early || u.Verdict == order.Unknown && u.Scope == wait.Scope) && !u.Has(follows)
	}
	return slices.ContainsFunc(wait.Step.Factory.Informers, func(informer *world.Informer) bool {
		return slices.ContainsFunc(judge(w, informer).uses, isAhead)
	})
}

// repairPrematureWait makes a factory's Start come before its wait.
func repairPrematureWait(w *order.Graph, premature caches.PrematureWait) repair.Repair {
	start, wait, ok := world.Fork(premature.Start, premature.Wait)
	factory := premature.Start.Step.Factory
	switch {
	case !ok || start.Op() != premature.Start.Step.Op() || hasReadAhead(w, premature.Wait, wait):
		return nil
	case start.Precedes(wait):
		// A request that now wins its race with Start would always lose it.
		if caches.RequestsBetween(w, factory, start, wait) {
			return nil
		}
		return repair.DropGo{Start: start.Position()}
	case !caches.RequestsBetween(w, factory, wait, start):
		return repair.MoveStart{Start: start.Position(), Past: wait.Position()}
	case wait != premature.Wait.Step || caches.ReadsBetween(factory, wait, start):
		return nil
	case start.Kind == world.Launch:
		return repair.AllOf{repair.DropGo{Start: start.Position()}, repair.MoveWait{Wait: wait.Position(), Past: start.Position()}}
	}
	return repair.MoveWait{Wait: wait.Position(), Past: start.Position()}
}
