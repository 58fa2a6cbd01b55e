package order

import (
	"slices"

	"github.com/startuplint/startuplint/internal/ir"
	"github.com/startuplint/startuplint/internal/world"
)

// Paths returns a shortest path to each target, for each scope and goroutine that reaches it, and for each of covered
// and not.
func (o *Order) Paths(targets world.Steps) []*world.Path {
	d := o.descentTo(targets)
	for _, scope := range d.scopes {
		d.from(scope)
	}
	return d.paths
}

// UncoveredPaths is Paths without those on which a barrier comes first, and for the wanted scopes only. It tells of each
// whether it can reach a target on another goroutine.
func (o *Order) UncoveredPaths(targets world.Steps, wanted func(scope *world.Frame, launches bool) bool) []*world.Path {
	d := o.descentTo(targets)
	d.endsAtBarriers = true
	d.markLaunches()
	for _, scope := range d.scopes {
		if wanted(d.nodes[scope].frame, d.nodes[scope].launches) {
			d.from(scope)
		}
	}
	return d.paths
}

// A descent searches a route breadth first. Most of what it visits is on no shortest path, so it makes a Path only for
// what is.
type descent struct {
	*Order
	*route
	endsAtBarriers bool
	// covers holds, by edge, the answers of Covers so far.
	covers []ir.Truth
	// trail and made hold, for the scope in hand, the steps that are taken and the Paths of some of them.
	trail []stride
	made  map[int32]*world.Path
	paths []*world.Path
}

// A stride is an edge, with the places in the trail of the step above it and of the innermost launch.
type stride struct {
	edge, up, launch int32
	covered          bool
}

func (o *Order) descentTo(targets world.Steps) *descent {
	r := o.world.routeTo(targets)
	return &descent{Order: o, route: r, covers: make([]ir.Truth, len(r.edges))}
}

func (d *descent) from(scope int32) {
	// A state is a node with the edge of the innermost launch, and with whether a barrier has been passed.
	seen := map[uint64]struct{}{}
	d.trail, d.made = d.trail[:0], nil
	d.enter(scope, stride{up: none, launch: none})
	for i := int32(0); int(i) < len(d.trail); i++ {
		d.world.work++
		at := d.trail[i]
		e := &d.edges[at.edge]
		if e.isTarget {
			d.paths = append(d.paths, d.pathAt(i, d.nodes[scope].frame))
		}
		if e.callee == none {
			continue
		}
		if at.up = i; e.Kind == world.Launch {
			at.launch = i
		}
		state := uint64(e.callee) << 1
		if at.covered {
			state |= 1
		}
		if at.launch != none {
			state |= uint64(d.trail[at.launch].edge+1) << 32
		}
		if _, ok := seen[state]; !ok {
			seen[state] = struct{}{}
			d.enter(e.callee, at)
		}
	}
}

func (d *descent) enter(frame int32, above stride) {
	for e := d.nodes[frame].first; e != none; e = d.edges[e].next {
		next := stride{e, above.up, above.launch, above.covered || d.isCovered(e)}
		if !next.covered || !d.endsAtBarriers {
			d.trail = append(d.trail, next)
		}
	}
}

func (d *descent) isCovered(e int32) bool {
	if d.covers[e] == ir.Unknown {
		if d.covers[e] = ir.IsZero; d.Covers(d.edges[e].Step) {
			d.covers[e] = ir.NonZero
		}
	}
	return d.covers[e] == ir.NonZero
}

func (d *descent) pathAt(place int32, scope *world.Frame) *world.Path {
	if place == none {
		return nil
	}
	path := d.made[place]
	if path == nil {
		at := d.trail[place]
		path = &world.Path{
			Step: d.edges[at.edge].Step, Up: d.pathAt(at.up, scope), Scope: scope, Launch: d.pathAt(at.launch, scope), Covered: at.covered,
		}
		if d.made == nil {
			d.made = map[int32]*world.Path{}
		}
		d.made[place] = path
	}
	return path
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
