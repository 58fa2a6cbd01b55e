// Package order tells whether a use comes after the thing that it uses is ready. It may import flow and what that may.
package order

import (
	"github.com/startuplint/startuplint/internal/flow"
	"github.com/startuplint/startuplint/internal/world"
)

// A Graph is a World with what has been learned of its order. Questions fill its caches, so they must take turns.
type Graph struct {
	*world.World
	flow.Archive
	holds  map[*world.Frame]*frameHolds
	flags  map[*world.Object]bool
	counts map[*world.Object]world.Steps
	// kept holds, by their first waits, the orders that Behind has made since the work stood at keptSince.
	kept      map[*world.Step][]*Readiness
	keptSince int
	sheet     worksheet
	// work counts the steps that questions have visited.
	work int
	// GaveUp is where the analyzer at work used up its allowance, if it has.
	GaveUp *world.Gap
}

// New returns the graph of a world.
func New(w *world.World) *Graph {
	return &Graph{World: w, holds: map[*world.Frame]*frameHolds{}, flags: map[*world.Object]bool{}, counts: map[*world.Object]world.Steps{}}
}

// Refill gives the next analyzer its own allowance of work.
func (w *Graph) Refill() { w.work, w.GaveUp, w.kept = 0, nil, nil }

// Charge counts steps that a check has visited by itself.
func (w *Graph) Charge(steps int) { w.work += steps }

// maxWork bounds the steps that one analyzer's questions visit in one package. It is a few seconds' worth.
const maxWork = 5_000_000

const tooMuchWork = "this package has more paths than the analysis follows"

// Spent reports whether the analyzer has used up its work on this package, and notes the step at which it gives up.
// A check asks before it takes up the next informer, variable or wait, so that no answer is ever cut short.
func (w *Graph) Spent(next *world.Step) bool {
	if w.work > maxWork && w.GaveUp == nil {
		w.GaveUp = &world.Gap{At: next, Reason: tooMuchWork}
	}
	return w.work > maxWork
}

// The spare steps of a package: some at least, and more for each of its own operations.
const (
	minSpareWork   = 200_000
	spareWorkPerOp = 100
)

// Spare returns a test of whether work is left for what can be done without, and so leaves no gap: the fix for a note, or a
// second look at a thing that a dependency has judged.
func (w *Graph) Spare() (isLeft func() bool) {
	limit := w.work + minSpareWork
	for _, fn := range w.Package.Funcs {
		limit += spareWorkPerOp * len(fn.Ops)
	}
	return func() bool { return w.work <= min(limit, maxWork) }
}

// mapWork bounds the steps that the map spends on things with no finding. They would take longer than all the checks.
const mapWork = maxWork / 5

// Ration leaves an analyzer no more than the map's share of work.
func (w *Graph) Ration() { w.work = max(w.work, maxWork-mapWork) }
