package replay

import "slices"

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

// Paths returns a shortest path to each target, for each scope and goroutine that reaches it, and for each of covered
// and not.
func (o *Order) Paths(targets Steps) []*Path {
	down := map[*Frame]Steps{}
	isTarget := make(map[*Step]bool, len(targets))
	var scopes []*Frame
	for _, target := range targets {
		isTarget[target] = true
	}
	listed := map[*Step]bool{}
	for work := slices.Clone(targets); len(work) > 0; work = work[1:] {
		o.world.work++
		step := work[0]
		if listed[step] {
			continue
		}
		listed[step] = true
		if down[step.Frame] = append(down[step.Frame], step); len(down[step.Frame]) == 1 {
			work = append(work, step.Frame.Callers.Where(InScope)...)
			if step.Frame.IsScope {
				scopes = append(scopes, step.Frame)
			}
		}
	}
	slices.SortFunc(scopes, func(a, b *Frame) int { return a.number - b.number })
	var paths []*Path
	for _, scope := range scopes {
		paths = o.descend(scope, down, isTarget, paths)
	}
	return paths
}

func (o *Order) descend(scope *Frame, down map[*Frame]Steps, isTarget map[*Step]bool, paths []*Path) []*Path {
	type state struct {
		frame   *Frame
		launch  *Step
		covered bool
	}
	seen := map[state]bool{}
	var work []*Path
	enter := func(frame *Frame, up, launch *Path, covered bool) {
		for _, step := range down[frame] {
			work = append(work, &Path{Step: step, Up: up, Scope: scope, Launch: launch, Covered: covered || o.Covers(step)})
		}
	}
	for enter(scope, nil, nil, false); len(work) > 0; work = work[1:] {
		o.world.work++
		path := work[0]
		if isTarget[path.Step] {
			paths = append(paths, path)
		}
		if path.Step.Callee == nil || path.Step.Kind == Offer {
			continue
		}
		launch := path.Launch
		if path.Step.Kind == Launch {
			launch = path
		}
		next := state{frame: path.Step.Callee, covered: path.Covered}
		if launch != nil {
			next.launch = launch.Step
		}
		if !seen[next] {
			seen[next] = true
			enter(next.frame, path, launch, next.covered)
		}
	}
	return paths
}

// Paths is Order.Paths without barriers.
func (w *World) Paths(targets Steps) []*Path { return w.After(nil).Paths(targets) }

// Uncovered returns the paths on which no barrier comes first.
func Uncovered(paths []*Path) []*Path {
	return slices.DeleteFunc(paths, func(p *Path) bool { return p.Covered })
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

// Exclusive reports whether two paths pass through different branches of a frame, so that only one runs.
func Exclusive(a, b *Path) bool {
	return a.Has(func(x *Step) bool {
		return b.Has(func(y *Step) bool { return x.Frame == y.Frame && x.Ref != y.Ref && !x.Precedes(y) && !y.Precedes(x) })
	})
}

// Before reports whether, in one scope, the first path is taken or launched before the second.
func Before(a, b *Path) bool {
	x, y, ok := Fork(a, b)
	return ok && x.Precedes(y)
}
