package states

import (
	"slices"

	"github.com/startuplint/startuplint/internal/flow"
	"github.com/startuplint/startuplint/internal/ir"
	"github.com/startuplint/startuplint/internal/world"
)

// Trace returns all that the first value changes on the reader's goroutine.
func (r *Race) Trace() *flow.Trace {
	if r.trace == nil {
		r.trace = r.Graph.Tracer().Trace(r.Read, r.firstValue())
		r.Graph.Charge(r.trace.Work / 8) // an operation costs far less than a step
	}
	return r.trace
}

// firstValue returns the results of the read, which may be of a struct around the variable or of a field inside it.
func (r *Race) firstValue() []flow.Value {
	read := r.Read.Step
	results := flow.Unset(read, r.First)
	part := results[0]
	for inner := r.Object; inner.Parent != nil; inner = inner.Parent {
		part = flow.Value{Fields: map[string]flow.Value{inner.Name: part}}
		if inner.Parent == read.Object {
			results[0] = part
		}
	}
	return results
}

// maxDetours bounds the further ways to one read on one goroutine.
const maxDetours = 8

// detours returns the read's paths through the other callers of the functions that pass the value up. The order's search
// takes only one way into each frame, but what becomes of the value is up to each caller.
func (r *Race) detours() (paths []*world.Path) {
	if r.IsSimplyTrue() || r.Read.Step.Kind == world.Write {
		return nil
	}
	var below world.Steps
	for at := r.Read; at != r.Trace().Top && at.Up != nil; at = at.Up {
		below = slices.Insert(below, 0, at.Step)
		taken := []*ir.Op{at.Up.Step.Op()}
		for _, caller := range at.Step.Frame.Callers {
			if len(paths) == maxDetours || caller.Kind != world.Call || caller.Outside() || slices.Contains(taken, caller.Op()) {
				continue
			}
			if path := rejoin(at.Up, caller); path != nil {
				paths, taken = append(paths, extend(path, below...)), append(taken, caller.Op())
			}
		}
	}
	return paths
}

// maxRejoin bounds the frames that are searched for a way from a path to a call.
const maxRejoin = 64

// rejoin returns a path that leaves the given one on its own goroutine and leads to a call, or nil.
func rejoin(path *world.Path, call *world.Step) *world.Path {
	seen := map[*world.Frame]bool{}
	for work := []world.Steps{{call}}; len(work) > 0 && len(seen) < maxRejoin; work = work[1:] {
		frame := work[0][0].Frame
		if seen[frame] {
			continue
		}
		seen[frame] = true
		for at := path; at != path.Launch && at.Up != nil; at = at.Up {
			if at.Step.Frame == frame {
				return extend(&world.Path{Step: work[0][0], Up: at.Up, Scope: at.Scope, Launch: at.Launch}, work[0][1:]...)
			}
		}
		for _, caller := range frame.Callers.Of(world.Call) {
			work = append(work, slices.Concat(world.Steps{caller}, work[0]))
		}
	}
	return nil
}

func extend(path *world.Path, calls ...*world.Step) *world.Path {
	for _, step := range calls {
		path = &world.Path{Step: step, Up: path, Scope: path.Scope, Launch: path.Launch}
	}
	return path
}
