package states

import (
	"slices"

	"github.com/startuplint/startuplint/internal/flow"
	"github.com/startuplint/startuplint/internal/ir"
	"github.com/startuplint/startuplint/internal/known"
	"github.com/startuplint/startuplint/internal/world"
)

// A Race is a read with the first write, on another goroutine, that it can come before.
type Race struct {
	*State
	Overlap
	// Trusts is the announcement, if any, that lets the read go ahead before the write.
	Trusts *Announcement

	trace *flow.Trace
}

// maxRivals bounds the writes of one scope that each read is paired with.
const maxRivals = 4

// rivals returns the nearest writes of each scope that run unasked, and not on the way down.
func (s *State) rivals() []*world.Path {
	if s.rivalPaths != nil {
		return s.rivalPaths
	}
	writes := slices.DeleteFunc(append([]*world.Path{}, s.firstWrites()...), func(write *world.Path) bool {
		return onDemand(write) || known.SaysStop(write.Step.Func().ShortName())
	})
	if s.valueClass() == ir.Number && slices.ContainsFunc(writes, replaces) {
		// A count goes on from the value that it is first given.
		writes = slices.DeleteFunc(writes, func(write *world.Path) bool { return !replaces(write) })
	}
	slices.SortStableFunc(writes, func(a, b *world.Path) int { return a.Steps().Distance() - b.Steps().Distance() })
	s.rivalsIn = map[*world.Frame]int{}
	s.rivalPaths = slices.DeleteFunc(writes, func(write *world.Path) bool {
		s.rivalsIn[write.Scope]++
		return s.rivalsIn[write.Scope] > maxRivals
	})
	return s.rivalPaths
}

func replaces(write *world.Path) bool { return !write.Step.Accumulates() }

func (s *State) hasRivalIn(scope *world.Frame) bool {
	s.rivals()
	return s.rivalsIn[scope] > 0
}

// mayRaceIn rules out a scope none of whose reads raceOf can pair. In a library that is most of them.
func (s *State) mayRaceIn(scope *world.Frame, launchesReader bool) bool {
	across := !s.hasRivalIn(scope)
	return slices.ContainsFunc(s.rivals(), func(write *world.Path) bool {
		if across {
			return mayFollow(write.Scope, scope) || s.First == ir.IsZero && len(s.announcedBefore(write)) > 0
		}
		return write.Scope == scope && (launchesReader || write.Launch != nil)
	})
}

// raceOf pairs a read with the write that is meant to come first. It may return nil.
func (s *State) raceOf(read *world.Path) *Race {
	across := !s.hasRivalIn(read.Scope)
	for _, write := range s.rivals() {
		overlap, ok := overlapOf(read, write)
		if across {
			overlap = Overlap{read, write, read.Steps()[0], write.Steps()[0]}
		} else if !ok {
			continue
		}
		r := &Race{State: s, Overlap: overlap}
		if r.Trusts = r.misleader(func(*Announcement) bool { return true }); ok || r.Trusts != nil || r.isLifeCycle() {
			return r
		}
	}
	return nil
}

// misleader returns an announcement that lets the read go ahead of the write and that counts, or nil.
func (r *Race) misleader(counts func(*Announcement) bool) *Announcement {
	if r.First != ir.IsZero {
		return nil
	}
	for _, a := range r.announcedBefore(r.Write) {
		letsIn := a.Audience >= Balancer && isRequest(r.Read) || a.precedes(r.Write) && a.holds(r.Read)
		if a.Signal.Object != r.Object && letsIn && !r.isLockedWith(a) && counts(a) {
			return a
		}
	}
	return nil
}

// isLockedWith reports whether an announcement and the write are made in one hold of a lock that the read needs.
func (r *Race) isLockedWith(a *Announcement) bool {
	return world.HeldAt(a.At).Any(func(lock *world.Step) bool {
		return slices.Contains(world.HeldAt(r.Write.Step), lock) && world.HeldAt(r.Read.Step).Any(takes(lock.Object))
	})
}

// announcedBefore returns the announcements that stand before a path to a setter, or beside it.
func (s *State) announcedBefore(write *world.Path) []*Announcement {
	ahead, ok := s.ahead[write]
	if !ok {
		for _, a := range s.Announcements {
			if a.precedes(write) || a.Audience >= Balancer && a.isBeside(write) {
				ahead = append(ahead, a)
			}
		}
		s.ahead[write] = ahead
	}
	return ahead
}
