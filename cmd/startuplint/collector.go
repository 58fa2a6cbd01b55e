package main

import (
	"runtime/debug"
	"runtime/metrics"
	"time"
)

const (
	// garbageAllowed may pile up between collections, or leastPercent of the live heap if that is more.
	garbageAllowed = 320 << 20
	leastPercent   = 50
	// smallestHeap is what the runtime takes the heap for until it is larger.
	smallestHeap = 4 << 20
	pacingPeriod = 50 * time.Millisecond
)

// paceCollector adapts GOGC to the live heap, and never returns. No fixed value will do: nearly all that a type checker
// allocates early on stays live, so collecting a small heap is wasted work, while a large one must not double.
func paceCollector() {
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	for current := 0; ; time.Sleep(pacingPeriod) {
		metrics.Read(live)
		if wanted := percentFor(live[0].Value.Uint64()); wanted != current {
			debug.SetGCPercent(wanted)
			current = wanted
		}
	}
}

func percentFor(live uint64) int {
	return int(max(leastPercent, 100*garbageAllowed/max(live, smallestHeap)))
}
