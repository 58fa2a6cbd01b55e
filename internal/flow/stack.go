package flow

import (
	"slices"

	"github.com/startuplint/startuplint/internal/ir"
	"github.com/startuplint/startuplint/internal/world"
)

// A Stack is a step with the calls that lead from it down to another, on one goroutine. Unlike a world.Path it grows
// upwards, so a search can stop at the nearest caller that matters.
type Stack struct {
	*world.Step
	// Below is nil at the bottom.
	Below *Stack
}

// Steps lists the stack from the top down.
func (s *Stack) Steps() (steps world.Steps) {
	for ; s != nil; s = s.Below {
		steps = append(steps, s.Step)
	}
	return steps
}

// Upward lists the stack from the bottom up.
func (s *Stack) Upward() world.Steps {
	steps := s.Steps()
	slices.Reverse(steps)
	return steps
}

// Path returns the stack as a path whose scope is the top's frame.
func (s *Stack) Path() (path *world.Path) {
	for _, step := range s.Steps() {
		path = &world.Path{Step: step, Up: path, Scope: s.Frame}
	}
	return path
}

// IsStatic reports whether each call of the stack names its callee.
func (s *Stack) IsStatic() bool {
	return !s.Steps().Any(func(call *world.Step) bool {
		return call.Callee != nil && (call.Op().Name == "" || call.Op().Has(ir.Dynamic))
	})
}

// Callers extends the stack by each call that can lead to its top again and again. One under sync.Once cannot.
func (s *Stack) Callers() (stacks []*Stack) {
	for _, caller := range s.Frame.Callers {
		if caller.Kind != world.Call || caller.Via == world.Once || caller.Outside() {
			continue
		}
		if !RulesOut(caller, s.Step) {
			stacks = append(stacks, &Stack{caller, s})
		}
	}
	return stacks
}

// RulesOut reports whether a constant argument of a call keeps its callee from taking a step.
func RulesOut(call, step *world.Step) bool {
	if call.Via != world.Direct || call.Outside() || call.Callee == nil || call.Callee.Func == call.Func() {
		return false
	}
	for i, arg := range call.Op().Args {
		if truth := call.Func().Truth(arg); truth != ir.Unknown {
			if param := call.Parameter(i); param != ir.None && step.Frame.Assume(param, truth).Skips(step.Ref) {
				return true
			}
		}
	}
	return false
}

// Climb visits the stack and its extensions, shortest first and one for each top. It extends a stack only where visit
// returns true.
func (s *Stack) Climb(visit func(*Stack) bool) {
	seen := map[*world.Step]bool{}
	for work := []*Stack{s}; len(work) > 0; work = work[1:] {
		if next := work[0]; !seen[next.Step] {
			if seen[next.Step] = true; visit(next) {
				work = append(work, next.Callers()...)
			}
		}
	}
}

// Nearest returns the shortest stack, from this one upwards, that satisfies the test, or nil.
func (s *Stack) Nearest(test func(*Stack) bool) (found *Stack) {
	s.Climb(func(next *Stack) bool {
		if found == nil && test(next) {
			found = next
		}
		return found == nil
	})
	return found
}
