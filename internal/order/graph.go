// Package order tells whether a use comes after the thing that it uses is ready. It may import flow and what that may.
package order

import (
	"github.com/startuplint/startuplint/internal/check"
	"github.com/startuplint/startuplint/internal/world"
)

// A Graph is a World with what has been learned of its order. Questions fill its caches, so they must take turns.
type Graph struct {
	*world.World
	holds map[*world.Frame]*frameHolds
	// work counts the steps that questions have visited.
	work   int
	gaveUp bool
}

// New returns the graph of a world.
func New(w *world.World) *Graph { return &Graph{World: w, holds: map[*world.Frame]*frameHolds{}} }

// Refill gives the next analyzer its own allowance of work.
func (w *Graph) Refill() { w.work, w.gaveUp = 0, false }

// maxWork bounds the steps that one analyzer's questions visit in one package. It is a few seconds' worth.
const maxWork = 5_000_000

// Spent reports whether the analyzer has used up its work on this package, and notes the step at which it gives up.
// A check asks before it takes up the next informer, variable or wait, so that no answer is ever cut short.
func (w *Graph) Spent(next *world.Step) bool {
	if w.work <= maxWork {
		return false
	}
	if !w.gaveUp {
		w.gaveUp = true
		w.Limits = append(w.Limits, check.Step{Position: next.Position(), Note: "a limit on work left this and what follows unchecked"})
	}
	return true
}
