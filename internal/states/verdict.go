package states

import (
	"slices"

	"github.com/startuplint/startuplint/internal/ir"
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
	races := slices.DeleteFunc(s.racesAlong(order.Uncovered(s.Graph.After(s.Writes).Paths(s.Reads))), isExcluded)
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
	plainReasons  = []reason{(*Race).setsItToo, (*Race).setByMaker, (*Race).lockedOut, (*Race).lockHandedOver, (*Race).setElsewhere, (*Race).handedOverLater, (*Race).addressUntold}
	deeperReasons = []reason{(*Race).setUnseen, (*Race).probed, (*Race).deferredBehindGuard, (*Race).waitsForUnknown}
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

func (r *Race) setsItToo() (order.Judgement, bool) {
	sets := func(write *world.Path) bool {
		return write.Scope == r.Read.Scope && write.Goroutine() == r.Read.Goroutine() && (r.Read.Launch != nil || r.IsAcross()) ||
			write.Step.Frame == r.Read.Step.Frame
	}
	return order.Because(order.Ordered, r.ReaderName()+" sets it too, and so expects to find it unset"), slices.ContainsFunc(r.firstWrites(), sets)
}

// setByMaker finds that the function which allocates the struct sets the variable too, and has returned by the read.
func (r *Race) setByMaker() (order.Judgement, bool) {
	made := r.Outermost().Made
	if made == nil || r.Read.Has(func(s *world.Step) bool { return s.Func() == made.Func() }) {
		return order.Judgement{}, false
	}
	write := r.Setters.Where(func(write *world.Step) bool { return write.Frame == made.Frame }).First()
	return order.Because(order.Ordered, made.Func().ShortName()+" sets it before anyone else has the struct", write), write != nil
}

// lockedOut finds that the launcher holds, from the launch on, a lock that the reader needs.
func (r *Race) lockedOut() (order.Judgement, bool) {
	if r.WriterLaunch() != nil {
		return order.Judgement{}, false
	}
	for at := r.Read.Launch; at != nil; at = at.Up {
		for _, lock := range world.HeldAt(at.Step) {
			if r.Read.Goroutine().Callee.Reaches(takes(lock.Object)) {
				return order.Because(order.Ordered, lock.Func().ShortName()+" holds a lock that the reader needs until it has set it", lock), true
			}
		}
	}
	return order.Judgement{}, false
}

// lockHandedOver finds that the writer is launched under a lock which the reader needs, and which it releases itself.
func (r *Race) lockHandedOver() (order.Judgement, bool) {
	launch := r.WriterLaunch()
	if launch == nil {
		return order.Judgement{}, false
	}
	for _, lock := range world.HeldAt(launch) {
		releases := func(s *world.Step) bool { return s.Kind == world.Unlock && s.Object == lock.Object }
		if !launch.Frame.Steps.Any(releases) && r.before(takes(lock.Object)) != nil {
			return order.Because(order.Ordered, r.WriterName()+" is launched with a lock that the reader needs", lock), true
		}
	}
	return order.Judgement{}, false
}

func takes(lock *world.Object) func(*world.Step) bool {
	return func(s *world.Step) bool { return s.Kind == world.Lock && s.Object == lock }
}

func (r *Race) setUnseen() (order.Judgement, bool) {
	if r.Gap != nil {
		return order.Because(order.Unknown, r.Gap.Reason, r.Gap.At), true
	}
	return order.Because(order.Unknown, "code that is out of sight can set it"), r.MayBeSetUnseen()
}

// setElsewhere finds another entry point or callback that can have set the variable by then.
func (r *Race) setElsewhere() (order.Judgement, bool) {
	scope := r.Read.Scope
	for _, write := range r.firstWrites() {
		if write.Scope == scope || write.Launch != nil {
			continue
		}
		// An exported method that is itself the rival writer, or that launches it, is not a step to call beforehand.
		if write.Scope == scope.Constructor || !r.Write.Has(func(s *world.Step) bool { return s.Func() == write.Scope.Func }) {
			return order.Because(order.Unknown, write.Scope.Title()+" sets it too, and the code that calls that is out of sight", write.Step), true
		}
	}
	return order.Judgement{}, false
}

// handedOverLater finds that the struct is allocated on the writer's side, so that the reader has it only once it is
// handed over.
func (r *Race) handedOverLater() (order.Judgement, bool) {
	made := r.Outermost().Made
	maker := r.WriteBranch.Callee
	if launch := r.WriterLaunch(); launch != nil && (r.IsAcross() || r.WriteBranch.Precedes(r.ReadBranch)) {
		// What the launcher has made by then, the reader can have.
		maker = launch.Callee
	}
	if made == nil || maker == nil {
		return order.Judgement{}, false
	}
	why := order.Because(order.Unknown, r.WriterName()+" makes the struct, and the analysis cannot tell when the reader gets it", made)
	return why, world.Above(world.Steps{made}, world.InScope)[maker]
}

// deferredBehindGuard finds a deferred step in a function that skips something while the variable is unset. A summary
// does not keep the branch that a defer statement is on.
func (r *Race) deferredBehindGuard() (order.Judgement, bool) {
	for _, step := range r.Read.Steps() {
		isHeld := func(s *world.Step) bool { return s.Ref < step.Ref && r.readiness().Of(s).Verdict != order.Early }
		if step.Op().Has(ir.Deferred) && step.Frame.Steps.Any(isHeld) {
			return order.Because(order.Unknown, step.Func().ShortName()+" may defer the use only once it is set", step), true
		}
	}
	return order.Judgement{}, false
}
