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
		if slices.Contains([]Remedy{InsertWait, MoveWait, StartFirst}, need.Cause.Remedy) {
			byFrame[need.Cause.Frame] = append(byFrame[need.Cause.Frame], need)
		}
	}
	for _, all := range byFrame {
		slices.SortStableFunc(all, func(a, b Need) int { return int(a.Cause.Ref - b.Cause.Ref) })
		urgent := slices.DeleteFunc(slices.Clone(all), func(need Need) bool { return !need.Urgent })
		met := map[*Cause]bool{}
		for _, first := range slices.Concat(urgent, all) {
			for _, later := range all {
				if !met[later.Cause] && first.meets(later) {
					*later.Cause, met[later.Cause] = *first.Cause, true
				}
			}
		}
	}
}

// meets reports whether the wait that one need asks for can serve another.
func (n Need) meets(other Need) bool {
	at := n.Cause.Step
	switch {
	case at == other.Cause.Step:
		return true
	case other.Urgent && !n.Urgent:
		return false
	case n.Cause.Remedy == StartFirst && other.Cause.Remedy == StartFirst && n.Cache == other.Cache:
		return at.Precedes(other.Cause.Step) // there is one start to move
	case !at.Func().Dominates(at.Ref, other.Cause.Ref):
		return false
	case n.Cause.Remedy == StartFirst:
		return other.Cause.Remedy != MoveWait && n.Cache.Start() == other.Cache.Start() && other.Cache.IsRequestedBy(at)
	}
	return n.Cause.Remedy == other.Cause.Remedy && (n.Cache == other.Cache || other.Cache.RunsBefore(at))
}
