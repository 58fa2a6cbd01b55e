package informersync

import (
	"slices"

	"github.com/startuplint/startuplint/internal/caches"
	"github.com/startuplint/startuplint/internal/order"
	"github.com/startuplint/startuplint/internal/repair"
	"github.com/startuplint/startuplint/internal/world"
)

// repairLateRequest puts a request and the Start that it has missed in order, with a wait if the reads have none.
func repairLateRequest(c *caches.Cache, request, missed *world.Path) (ways repair.FirstOf) {
	start, _, ok := world.Fork(missed, request)
	if !ok || start.Op() != missed.Step.Op() || hidesEmptyCache(c) {
		return nil
	}
	informer, isSure := informerOf(c.Informer), caches.AlwaysLeadsTo(start, request)
	needsWait := slices.ContainsFunc(c.Uses(), func(u order.Use) bool { return u.Verdict != order.Ordered })
	mayWait := isSure && caches.MayBlock(c.Graph, start)
	if last, reliance := caches.LastRequest(c.Graph, c.Factory, start); last != nil && (!needsWait || mayWait) {
		move := repair.MoveStart{Start: start.Position(), Past: last.Position()}
		if reliance != nil {
			move.Limit = reliance.Position()
		}
		moved := repair.AllOf{move}
		if needsWait && !caches.IsAwaitedAfter(c.Factory, last) {
			moved = append(moved, repair.InsertWait{After: last.Position(), Beside: start.Position(), For: informer, Starts: positionsOf(c.Starts)})
		}
		ways = append(ways, moved)
	}
	// A request under a condition may be of a resource that the cluster does not always have.
	if mayWait {
		hoisted := repair.AllOf{repair.RequestFirst{Start: start.Position(), Informer: informer}}
		if needsWait && !caches.IsAwaitedAfter(c.Factory, start) {
			hoisted = append(hoisted, waitAfter(c, informer, start))
		}
		ways = append(ways, hoisted)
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

// hasReadAhead reports whether one of a factory's caches would be read too early even if its wait did wait.
func hasReadAhead(w *order.Graph, wait *world.Path) bool {
	isAhead := func(u use) bool {
		return u.Verdict == order.Early || u.Verdict == order.Unknown && u.Scope == wait.Scope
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
	case !ok || start.Op() != premature.Start.Step.Op() || hasReadAhead(w, premature.Wait):
		return nil
	case start.Precedes(wait):
		// A request that now wins its race with Start would always lose it.
		if caches.RequestsBetween(w, factory, start, wait) {
			return nil
		}
		return repair.DropGo{Start: start.Position()}
	case caches.RequestsBetween(w, factory, wait, start):
		return nil
	}
	return repair.MoveStart{Start: start.Position(), Past: wait.Position()}
}
