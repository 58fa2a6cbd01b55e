package order

import (
	"slices"

	"github.com/startuplint/startuplint/internal/world"
)

// A route is the part of the program that leads to some steps. A search visits it once for each scope, so it is laid out
// in slices, and needs no lookups.
type route struct {
	nodes []node
	edges []edge
	// scopes holds the nodes that are scopes, in the world's order.
	scopes []int32
}

// A node is a frame of a route.
type node struct {
	frame *world.Frame
	// first and last are those of its edges.
	first, last int32
	// launches tells that a launch lies between it and some target.
	launches bool
}

// An edge is a step that is a target or leads to one.
type edge struct {
	*world.Step
	// callee is a node, and next the edge that follows in the same frame.
	from, callee, next int32
	isTarget           bool
}

// none is an absent node or edge.
const none int32 = -1

// routeTo climbs from the targets along calls and launches.
func (w *Graph) routeTo(targets world.Steps) *route {
	r, isTarget := &route{}, make(map[*world.Step]int32, len(targets))
	places := make(map[*world.Frame]int32)
	add := func(e edge) {
		w.work++
		at, ok := places[e.Frame]
		if id := int32(len(r.edges)); ok {
			r.edges[r.nodes[at].last].next, r.nodes[at].last = id, id
		} else {
			at = int32(len(r.nodes))
			places[e.Frame], r.nodes = at, append(r.nodes, node{frame: e.Frame, first: id, last: id})
		}
		e.from, e.next = at, none
		r.edges = append(r.edges, e)
	}
	callsOn := false
	for _, target := range targets {
		if _, listed := isTarget[target]; !listed {
			isTarget[target], callsOn = int32(len(r.edges)), callsOn || target.Callee != nil
			add(edge{Step: target, callee: none, isTarget: true})
		}
	}
	for at := int32(0); int(at) < len(r.nodes); at++ {
		frame := r.nodes[at].frame
		if frame.IsScope {
			r.scopes = append(r.scopes, at)
		}
		for _, caller := range frame.Callers {
			if !world.InScope(caller) {
				continue
			}
			if callsOn {
				if listed, ok := isTarget[caller]; ok {
					r.edges[listed].callee = at
					continue
				}
			}
			add(edge{Step: caller, callee: at})
		}
	}
	slices.SortFunc(r.scopes, func(a, b int32) int { return r.nodes[a].frame.Number() - r.nodes[b].frame.Number() })
	return r
}

// markLaunches fills in the nodes' launches.
func (r *route) markLaunches() {
	for changed := true; changed; {
		changed = false
		for _, e := range r.edges {
			if from := &r.nodes[e.from]; !from.launches && e.callee != none && (e.Kind == world.Launch || r.nodes[e.callee].launches) {
				from.launches, changed = true, true
			}
		}
	}
}
