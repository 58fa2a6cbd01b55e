package picture

import (
	"cmp"
	"slices"

	"github.com/startuplint/startuplint/internal/check"
)

// A draft is a chart whose events are not yet in order. Their routes form a tree.
type draft struct {
	// entries are in the order in which they were first met.
	entries []*node
	marks   []*mark
	// proofs are guaranteed. wishes only make the picture show how an early use comes about.
	proofs, wishes []edge
}

type edge struct{ from, to *mark }

// A node is one operation, reached by one route.
type node struct {
	check.Hop
	// up is nil for an entry point, whose Rank is its place among the entries.
	up    *node
	depth int
	down  map[check.Hop]*node
	marks []*mark
	// follower is what next returns. Its late is 1, which puts it after the others of its Rank.
	follower *node
	late     int
}

// A mark is a row in the making.
type mark struct {
	row
	at *node
	// variant keeps apart the marks of one kind at one node.
	variant string
}

// reach returns the node of an event. One without a route is taken to lie in an entry point.
func (d *draft) reach(e check.Event) *node {
	route := routeOf(e)
	i := slices.IndexFunc(d.entries, func(entry *node) bool { return entryAt(entry.Place) == entryAt(route[0].Place) })
	if i < 0 {
		i = len(d.entries)
		d.entries = append(d.entries, &node{Hop: check.Hop{Place: route[0].Place, Rank: i, Callee: route[0].Function, Runner: entryPoint}})
	}
	at := d.entries[i]
	for _, hop := range route {
		at = at.child(hop)
	}
	return at
}

func routeOf(e check.Event) []check.Hop {
	if len(e.Route) == 0 {
		return []check.Hop{{Place: e.Place, Rank: e.Line}}
	}
	return e.Route
}

// An entry identifies an entry point.
type entry struct{ pkg, function string }

func entryAt(p check.Place) entry { return entry{p.Package, p.Function} }

func entryOf(e check.Event) entry { return entryAt(routeOf(e)[0].Place) }

func (n *node) child(hop check.Hop) *node {
	if n.down[hop] == nil {
		if n.down == nil {
			n.down = map[check.Hop]*node{}
		}
		n.down[hop] = &node{Hop: hop, up: n, depth: n.depth + 1}
	}
	return n.down[hop]
}

// next returns a node between this one, with all that it calls, and the next operation.
func (n *node) next() *node {
	if n.follower == nil {
		n.follower = &node{Hop: check.Hop{Place: n.Place, Rank: n.Rank}, up: n.up, depth: n.depth, late: 1}
	}
	return n.follower
}

// launcher returns the node that launches the lane in which n runs, or nil for an entry point.
func (n *node) launcher() *node {
	at := n.up
	for at != nil && at.Runner == "" {
		at = at.up
	}
	return at
}

// event returns the node's operation with its route.
func (n *node) event() check.Event {
	e := check.Event{Place: n.Place}
	for at := n; at.up != nil; at = at.up {
		e.Route = append(e.Route, at.Hop)
	}
	slices.Reverse(e.Route)
	return e
}

// compare orders nodes as they would run if each launch were a call.
func (n *node) compare(other *node) int {
	a, b := n, other
	for a.depth > b.depth {
		a = a.up
	}
	for b.depth > a.depth {
		b = b.up
	}
	if a == b {
		return cmp.Compare(n.depth, other.depth)
	}
	for a.up != b.up {
		a, b = a.up, b.up
	}
	return cmp.Or(cmp.Compare(a.Rank, b.Rank), cmp.Compare(a.late, b.late), cmp.Compare(a.Runner, b.Runner),
		a.Position.Compare(b.Position), cmp.Compare(a.Callee, b.Callee))
}

func (m *mark) compare(other *mark) int {
	return cmp.Or(m.at.compare(other.at), cmp.Compare(m.kind, other.kind))
}

// mark returns the mark of a kind and variant at a node, and makes it and the heads of its lanes if need be.
func (d *draft) mark(at *node, k kind, variant string) *mark {
	if i := slices.IndexFunc(at.marks, func(m *mark) bool { return m.kind == k && m.variant == variant }); i >= 0 {
		return at.marks[i]
	}
	if launcher := at.launcher(); launcher != nil {
		d.mark(launcher, head, "")
	}
	m := &mark{row: row{kind: k}, at: at, variant: variant}
	at.marks, d.marks = append(at.marks, m), append(d.marks, m)
	return m
}

// add marks the item's event.
func (d *draft) add(k kind, it item) *mark { return d.mark(d.reach(it.Event), k, "").with(it) }

func (m *mark) with(it item) *mark {
	if !slices.ContainsFunc(m.items, func(other item) bool { return other.thing == it.thing }) {
		m.items = append(m.items, it)
	}
	return m
}

// head returns the head of the lane that the node launches, if that has a mark.
func (n *node) head() *mark {
	if i := slices.IndexFunc(n.marks, func(m *mark) bool { return m.kind == head }); i >= 0 {
		return n.marks[i]
	}
	return nil
}

// addIdle marks the launches that lanes of the draft make, of goroutines that are no lanes themselves.
func (d *draft) addIdle(launches []check.Event) {
	drawn := map[check.Position]bool{}
	for _, m := range d.marks {
		if m.at.Runner == check.Goroutine && m.kind != missing {
			drawn[m.at.Position] = true
		}
	}
	for _, launch := range launches {
		if at := d.reach(launch); !drawn[at.Position] && at.launcher().head() != nil {
			drawn[at.Position] = true
			d.mark(at, idle, "").with(item{Event: at.event(), note: at.Callee})
		}
	}
}

func (n *node) entry() *node {
	for n.up != nil {
		n = n.up
	}
	return n
}
