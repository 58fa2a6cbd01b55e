package order

import (
	"slices"

	"github.com/startuplint/startuplint/internal/world"
)

// Paths returns a shortest path to each target, for each scope and goroutine that reaches it, and for each of covered
// and not.
func (o *Order) Paths(targets world.Steps) (paths []*world.Path) {
	down, scopes := o.world.above(targets)
	isTarget := setOf(targets)
	for _, scope := range scopes {
		paths = o.descend(scope, down, isTarget, paths)
	}
	return paths
}

// above returns, by frame, the steps that lead to the targets, and the scopes among those frames.
func (w *Graph) above(targets world.Steps) (down map[*world.Frame]world.Steps, scopes []*world.Frame) {
	down = map[*world.Frame]world.Steps{}
	listed := map[*world.Step]bool{}
	for work := slices.Clone(targets); len(work) > 0; work = work[1:] {
		w.work++
		step := work[0]
		if listed[step] {
			continue
		}
		listed[step] = true
		if down[step.Frame] = append(down[step.Frame], step); len(down[step.Frame]) == 1 {
			work = append(work, step.Frame.Callers.Where(world.InScope)...)
			if step.Frame.IsScope {
				scopes = append(scopes, step.Frame)
			}
		}
	}
	slices.SortFunc(scopes, func(a, b *world.Frame) int { return a.Number() - b.Number() })
	return down, scopes
}

func (o *Order) descend(scope *world.Frame, down map[*world.Frame]world.Steps, isTarget map[*world.Step]bool, paths []*world.Path) []*world.Path {
	type state struct {
		frame   *world.Frame
		launch  *world.Step
		covered bool
	}
	seen := map[state]bool{}
	var work []*world.Path
	enter := func(frame *world.Frame, up, launch *world.Path, covered bool) {
		for _, step := range down[frame] {
			work = append(work, &world.Path{Step: step, Up: up, Scope: scope, Launch: launch, Covered: covered || o.Covers(step)})
		}
	}
	for enter(scope, nil, nil, false); len(work) > 0; work = work[1:] {
		o.world.work++
		path := work[0]
		if isTarget[path.Step] {
			paths = append(paths, path)
		}
		if path.Step.Callee == nil || path.Step.Kind == world.Offer {
			continue
		}
		launch := path.Launch
		if path.Step.Kind == world.Launch {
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
func (w *Graph) Paths(targets world.Steps) []*world.Path { return w.After(nil).Paths(targets) }

// Uncovered returns the paths on which no barrier comes first.
func Uncovered(paths []*world.Path) []*world.Path {
	return slices.DeleteFunc(paths, func(p *world.Path) bool { return p.Covered })
}

// Exclusive reports whether two paths pass through different branches of a frame, so that only one runs.
func Exclusive(a, b *world.Path) bool {
	return a.Has(func(x *world.Step) bool {
		return b.Has(func(y *world.Step) bool {
			return x.Frame == y.Frame && x.Ref != y.Ref && !x.Precedes(y) && !y.Precedes(x)
		})
	})
}

// Before reports whether, in one scope, the first path is taken or launched before the second.
func Before(a, b *world.Path) bool {
	x, y, ok := world.Fork(a, b)
	return ok && x.Precedes(y)
}
