package world

import (
	"slices"
)

// A Path is a way from a scope to a step.
type Path struct {
	Step *Step
	// Up is the path to the call or launch that leads into the step's frame. It is nil at the scope.
	Up    *Path
	Scope *Frame
	// Launch is the path to the innermost launch above the step, if any.
	Launch *Path
	// Covered tells whether a barrier comes before the step on this path.
	Covered bool

	steps Steps
}

// Steps lists the path from the scope down.
func (p *Path) Steps() Steps {
	if p.steps == nil {
		for at := p; at != nil; at = at.Up {
			p.steps = append(p.steps, at.Step)
		}
		slices.Reverse(p.steps)
	}
	return slices.Clip(p.steps)
}

// Goroutine returns the launch that the step runs under, or nil for the scope's own goroutine.
func (p *Path) Goroutine() *Step {
	if p.Launch == nil {
		return nil
	}
	return p.Launch.Step
}

// Has reports whether a step of the path satisfies the test.
func (p *Path) Has(test func(*Step) bool) bool {
	for ; p != nil; p = p.Up {
		if test(p.Step) {
			return true
		}
	}
	return false
}

// Local lists the steps from the start of the step's goroutine down.
func (p *Path) Local() Steps {
	var steps Steps
	for at := p; at != p.Launch; at = at.Up {
		steps = append(steps, at.Step)
	}
	slices.Reverse(steps)
	return steps
}

// Fork returns the first steps at which two paths of one scope differ. It reports false if one leads through the other.
func Fork(a, b *Path) (*Step, *Step, bool) {
	x, y := a.Steps(), b.Steps()
	for i := range min(len(x), len(y)) {
		if x[i] != y[i] {
			return x[i], y[i], x[i].Frame == y[i].Frame
		}
	}
	return nil, nil, false
}

// Distance counts the declared functions along the steps of a path, less those that only pass the call on.
func (steps Steps) Distance() int {
	distance := 0
	for i, step := range steps {
		if i == 0 || step.Func().Name != steps[i-1].Func().Name && (len(step.Frame.Steps) > 1 || i == len(steps)-1) {
			distance++
		}
	}
	return distance
}

// Upward lists a path's steps from the innermost out, for Finding.At.
func (p *Path) Upward() Steps {
	var steps Steps
	for ; p != nil; p = p.Up {
		steps = append(steps, p.Step.Origin(), p.Step)
	}
	return steps
}
