package states

import (
	"slices"

	"github.com/startuplint/startuplint/internal/order"
	"github.com/startuplint/startuplint/internal/world"
)

// A Use is a way to a read, with its verdict. Race is set if that is early.
type Use struct {
	order.Use
	Race *Race
}

// IsContended reports whether some read, whatever holds it back, is on another goroutine than a first write.
func (s *State) IsContended() bool {
	return s.IsShared() && len(s.racesAlong(s.Graph.Paths(s.Reads))) > 0
}

// Suspects returns the races that a cheap look cannot rule out. Only their reads can have an early use.
func (s *State) Suspects() []*Race {
	if !s.IsShared() || s.MayBeSetUnseen() {
		return nil
	}
	isExcluded := func(r *Race) bool {
		_, excluded := r.reconsider(plainReasons)
		return excluded
	}
	races := slices.DeleteFunc(s.racesAlong(s.Graph.After(s.Writes).UncoveredPaths(s.Reads, s.mayRaceIn)), isExcluded)
	for _, race := range races {
		races = append(races, s.racesAlong(race.detours())...)
	}
	return races
}

func (s *State) racesAlong(reads []*world.Path) (races []*Race) {
	for _, read := range reads {
		if race := s.raceOf(read); race != nil {
			races = append(races, race)
		}
	}
	return races
}

// Uses returns the verdict on each way to some of the reads.
func (s *State) Uses(reads world.Steps) (uses []Use) {
	for _, read := range s.readiness().Uses(reads) {
		use := s.judge(read)
		if uses = append(uses, use); use.Race == nil {
			continue
		}
		for _, path := range use.Race.detours() {
			uses = append(uses, s.judge(order.Use{Path: path, Judgement: s.readiness().Along(path)}))
		}
	}
	return uses
}

func (s *State) judge(read order.Use) Use {
	use := Use{Use: read}
	if read.Verdict == order.Early {
		use.Judgement, use.Race = s.judgeUnordered(read.Path)
	}
	if use.Race != nil {
		use.Fork = use.Race.Edit()
	}
	return use
}

// A reason tells what else can order a read that no write comes before, or what can hide an order.
type reason func(*Race) (order.Judgement, bool)

// The plain reasons need no readiness, which is costly.
var (
	plainReasons = []reason{
		(*Race).setsItToo, (*Race).setByMaker, (*Race).lockedOut, (*Race).lockHandedOver, (*Race).signalledUnderLock,
		(*Race).joinedBeforeUse, (*Race).setElsewhere, (*Race).handedOverLater, (*Race).addressUntold, (*Race).waitsForUnknown, (*Race).testsProgress,
		(*Race).copiedWithFlag,
	}
	deeperReasons = []reason{(*Race).setUnseen, (*Race).probed, (*Race).deferredBehindGuard, (*Race).hinted}
)

func (r *Race) reconsider(reasons []reason) (order.Judgement, bool) {
	for _, applies := range reasons {
		if why, ok := applies(r); ok {
			return why, true
		}
	}
	return order.Judgement{}, false
}

func (s *State) judgeUnordered(read *world.Path) (order.Judgement, *Race) {
	race := s.raceOf(read)
	switch {
	case race == nil && s.hasRivalIn(read.Scope):
		return order.Because(order.Ordered, "no goroutine is setting it at the time, so the read is meant to see the first value"), nil
	case race == nil:
		return order.Because(order.Unknown, "the code that calls "+read.Scope.Title()+" is out of sight; name the main package too"), nil
	}
	if race.Trusts != nil {
		race.Trusts = race.misleader(func(a *Announcement) bool { return s.readiness().Of(a.At).Verdict == order.Early })
	}
	if why, ok := race.reconsider(slices.Concat(plainReasons, deeperReasons)); ok {
		return why, nil
	}
	return order.Because(order.Early, "nothing on this path waits until "+race.WriterName()+" has set it"), race
}
