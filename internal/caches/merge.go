package caches

import (
	"slices"

	"github.com/startuplint/startuplint/internal/world"
)

// A Need is an early read's need of a wait, with the edit that it would get by itself.
type Need struct {
	Cache *Cache
	Cause *Cause
	// Urgent marks a read that does lasting harm.
	Urgent bool
}

// Merge gives one cause to the needs that one wait would meet: those in a function that come after the same Start.
// The wait stays next to the first urgent read, so a harmless read ahead of that keeps a cause of its own.
func Merge(needs []Need) {
	byFrame := map[*world.Frame][]Need{}
	for _, need := range needs {
		if need.Cause.Remedy == InsertWait || need.Cause.Remedy == MoveWait {
			byFrame[need.Cause.Frame] = append(byFrame[need.Cause.Frame], need)
		}
	}
	for _, all := range byFrame {
		slices.SortStableFunc(all, func(a, b Need) int { return int(a.Cause.Ref - b.Cause.Ref) })
		urgent := slices.DeleteFunc(slices.Clone(all), func(need Need) bool { return !need.Urgent })
		for _, first := range slices.Concat(urgent, all) {
			for _, later := range all {
				if first.meets(later) {
					*later.Cause = *first.Cause
				}
			}
		}
	}
}

// meets reports whether the wait that one need asks for can serve another.
func (n Need) meets(other Need) bool {
	at := n.Cause.Step
	if at == other.Cause.Step || n.Cause.Remedy != other.Cause.Remedy || other.Urgent && !n.Urgent {
		return false
	}
	return at.Func().Dominates(at.Ref, other.Cause.Ref) && (n.Cache == other.Cache || other.Cache.RunsBefore(at))
}
