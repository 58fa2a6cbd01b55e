package picture

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/startuplint/startuplint/internal/check"
	"github.com/startuplint/startuplint/internal/output"
)

// words says what happens in a row.
func (r row) words() string {
	first, things := r.items[0], r.names()
	switch r.kind {
	case request:
		return "requests " + things
	case start:
		return "starts " + things
	case firstWrite:
		return "sets " + things
	case ready:
		return "cache is filled: " + things
	case wait:
		return "waits for " + things
	case use:
		return "reads " + things
	case doubt:
		return "the analysis loses track of " + things
	case idle:
		return "launches " + things
	case missing:
		return cmp.Or(first.note, "missing wait for "+things)
	case link:
		return first.note
	}
	return things
}

// lacksWait lists the checks whose remedy is to wait. For the others the wait is there, and proves too little.
var lacksWait = []check.ID{
	check.UnsyncedRead, check.HandlerNotSynced, check.EmptyWait, check.EarlyReporter, check.EarlyReader, check.EarlyReady, check.SleepOrdering,
}

func remedyOf(f *check.Finding) string {
	_, edit := f.Halves()
	if slices.Contains(lacksWait, f.Check) {
		return "missing wait: " + edit
	}
	return "edit here: " + edit
}

// namesShown bounds the names in a row.
const namesShown = 3

// names lists the things of a row, or else what it launches.
func (r row) names() string {
	var names []string
	for _, it := range r.items {
		name := it.note
		if it.thing != nil {
			name = it.thing.Name
		}
		if !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	if len(names) > namesShown {
		names = append(names[:namesShown-1], fmt.Sprintf("%d more", len(names)-namesShown+1))
	}
	if last := len(names) - 1; last > 0 {
		return strings.Join(names[:last], ", ") + " and " + names[last]
	}
	return names[0]
}

// tally returns a phrase such as "3 things: 1 early, 2 ordered".
func tally(things []check.Thing) string {
	count := map[check.Verdict]int{}
	for _, t := range things {
		count[t.Verdict]++
	}
	var parts []string
	for _, verdict := range []check.Verdict{check.Early, check.Unknown, check.Ordered, check.Unread} {
		if count[verdict] > 0 {
			parts = append(parts, fmt.Sprintf("%d %s", count[verdict], verdict))
		}
	}
	return strings.TrimSuffix(output.Count(len(things), "thing", "things")+": "+strings.Join(parts, ", "), ": ")
}
