// Package world holds all that a package's entry points can do: a graph of calls and launches whose steps name the very
// informer, variable or channel that they touch. It is data and lookups. It may import known, ir and check.
package world

import (
	"github.com/startuplint/startuplint/internal/ir"
)

// A World is everything that a package's entry points can do.
type World struct {
	Program *ir.Program
	// Package is the one under analysis.
	Package *ir.Package
	// Scopes are the frames that unseen code calls: entry points, and callbacks given to unseen code.
	// Nothing is known of the order between two of them.
	Scopes []*Frame
	// Frames holds every frame once, callers first.
	Frames    []*Frame
	Informers []*Informer
	Factories []*Factory
	// Cells are the variables that some step reads or writes.
	Cells []*Object

	steps             [stepKinds]Steps
	launched, unasked Region
	framesOf          map[*ir.Func][]*Frame
	leadingTo         map[*ir.Func]map[*Frame]bool
	serials           int
	idleWalks         []*walk
	raised            map[fieldName]bool
	outcomes          map[assumption]*ir.Outcome
}

// Steps returns all steps of one kind.
func (w *World) Steps(kind StepKind) Steps { return w.steps[kind] }

// A Frame is a function with particular arguments. Calls with the same arguments share one frame.
type Frame struct {
	World *World
	Func  *ir.Func
	// Steps are in the order of the function's operations.
	Steps Steps
	// Callers are the steps that call or launch this frame.
	Callers Steps
	// IsScope marks a member of World.Scopes.
	IsScope bool
	// Constructor is the entry point that made this entry point's receiver, if any.
	Constructor *Frame

	indexed bool
	// number is the index in World.Frames.
	number int
	serial int
	// kinds is the set of the steps' kinds.
	kinds  uint32
	byKind map[StepKind]Steps
	// receiving caches arrivals.
	receiving Steps
	// locking caches holds.
	locking *[]hold
}

// IsPublic reports whether other packages can call the frame's function.
func (f *Frame) IsPublic() bool { return f.Func.Is(ir.Exported) }

// A Gap is a place where a limit on size cut the replay short.
type Gap struct {
	At *Step
	// Reason says, in a user's words, what was left out.
	Reason string
}

type assumption struct {
	fn     *ir.Func
	source ir.Ref
	truth  ir.Truth
}

// Assume is ir.Func.Assume on the frame's function, with a cache.
func (f *Frame) Assume(source ir.Ref, truth ir.Truth) *ir.Outcome {
	w, key := f.World, assumption{f.Func, source, truth}
	if w.outcomes[key] == nil {
		w.outcomes[key] = f.Func.Assume(source, truth)
	}
	return w.outcomes[key]
}
