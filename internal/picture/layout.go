package picture

import (
	"slices"

	"github.com/startuplint/startuplint/internal/check"
)

// A layout puts the marks of a draft in one order.
type layout struct {
	// heads holds the head of each mark's lane. That of a head is the lane that launches it.
	heads map[*mark]*mark
	// next holds the marks that must come after each.
	next map[*mark][]*mark
}

// chart lays the draft out. It shows the launches too, but gives them no lanes.
func (d *draft) chart(launches []check.Event) chart {
	d.addIdle(launches)
	l := layout{heads: map[*mark]*mark{}, next: map[*mark][]*mark{}}
	marks := l.assignLanes(slices.SortedStableFunc(slices.Values(d.marks), (*mark).compare))
	last := map[*mark]*mark{}
	for _, m := range marks {
		if lane := l.heads[m]; lane != nil {
			l.next[last[lane]], last[lane] = append(l.next[last[lane]], m), m
		}
		if m.kind == head {
			last[m] = m
		}
	}
	arrows := map[*mark][]*mark{}
	for _, e := range d.proofs {
		if !l.isPlain(e) && !slices.Contains(arrows[e.to], e.from) && l.require(e) {
			arrows[e.to] = append(arrows[e.to], e.from)
		}
	}
	for _, e := range d.wishes {
		l.require(e)
	}
	return l.rows(l.schedule(marks), arrows)
}

// assignLanes leaves out the goroutines that only launch one other or start a cache. Their parents take those steps.
func (l layout) assignLanes(marks []*mark) (kept []*mark) {
	members := map[*mark][]*mark{}
	for _, m := range marks {
		if launcher := m.at.launcher(); launcher != nil {
			l.heads[m] = launcher.head()
			members[l.heads[m]] = append(members[l.heads[m]], m)
		}
	}
	for _, m := range marks {
		if m.at.Runner == entryPoint || !onlyPassesOn(members[m]) {
			kept = append(kept, m)
			continue
		}
		for _, member := range members[m] {
			l.heads[member] = l.heads[m]
		}
	}
	return kept
}

func onlyPassesOn(lane []*mark) bool {
	others := slices.DeleteFunc(slices.Clone(lane), func(m *mark) bool { return m.kind == start || m.kind == idle || m.at.Runner == informer })
	if len(others) == 0 {
		return slices.ContainsFunc(lane, func(m *mark) bool { return m.kind == start })
	}
	return len(lane) == 1 && lane[0].kind == head
}

// isPlain reports whether the lanes and their launches already show an order.
func (l layout) isPlain(e edge) bool {
	for at := e.to; at != nil; at = l.heads[at] {
		if l.heads[at] == l.heads[e.from] {
			return e.from.compare(at) <= 0
		}
	}
	return false
}

// require adds an order unless the opposite one holds.
func (l layout) require(e edge) bool {
	seen := map[*mark]bool{}
	for work := []*mark{e.to}; len(work) > 0; work = work[1:] {
		if !seen[work[0]] {
			seen[work[0]] = true
			work = append(work, l.next[work[0]]...)
		}
	}
	if !seen[e.from] {
		l.next[e.from] = append(l.next[e.from], e.to)
	}
	return !seen[e.from]
}

// schedule keeps the order of the marks as far as next allows.
func (l layout) schedule(marks []*mark) (scheduled []*mark) {
	index, waiting := map[*mark]int{}, map[*mark]int{}
	for i, m := range marks {
		index[m] = i
		for _, next := range l.next[m] {
			waiting[next]++
		}
	}
	free := slices.DeleteFunc(slices.Clone(marks), func(m *mark) bool { return waiting[m] > 0 })
	for len(free) > 0 {
		m := free[0]
		scheduled, free = append(scheduled, m), free[1:]
		for _, next := range l.next[m] {
			if waiting[next]--; waiting[next] == 0 {
				at, _ := slices.BinarySearchFunc(free, index[next], func(other *mark, i int) int { return index[other] - i })
				free = slices.Insert(free, at, next)
			}
		}
	}
	return scheduled
}

func (l layout) rows(marks []*mark, arrows map[*mark][]*mark) (c chart) {
	laneOf, rowOf := map[*mark]int{nil: noLane}, map[*mark]int{}
	// An arrow into a lane holds for all that follows there.
	type arrow struct{ row, lane int }
	drawn := map[arrow]bool{}
	for _, m := range marks {
		r := m.row
		if r.lane = laneOf[l.heads[m]]; m.kind == head {
			c.lanes = append(c.lanes, lane{parent: r.lane, runner: m.at.Runner})
			r.lane, laneOf[m] = len(c.lanes)-1, len(c.lanes)-1
			if len(r.items) == 0 {
				r.items = []item{{Event: m.at.event(), note: m.at.Callee}}
			}
		}
		for _, from := range arrows[m] {
			if key := (arrow{rowOf[from], r.lane}); !drawn[key] {
				drawn[key], r.after = true, append(r.after, key.row)
			}
		}
		c.append(r)
		rowOf[m] = len(c.rows) - 1
	}
	for i := range c.rows {
		c.rows[i].text = c.rows[i].words()
	}
	return c
}

// append adds a row, or joins it to the last if the two tell the same.
func (c *chart) append(r row) {
	if n := len(c.rows); n > 0 && c.rows[n-1].takes(r) {
		c.rows[n-1].items = slices.Concat(c.rows[n-1].items, r.items)
	} else {
		c.rows = append(c.rows, r)
	}
}

func (r row) takes(next row) bool {
	alike := r.lane == next.lane && r.kind == next.kind && r.verdict == next.verdict
	standsAlone := r.verdict == check.Early || slices.Contains([]kind{missing, ready, link, head}, r.kind)
	return alike && !standsAlone && len(next.after) == 0
}
