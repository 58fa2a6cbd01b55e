package states

import (
	"slices"

	"github.com/startuplint/startuplint/internal/flow"
	"github.com/startuplint/startuplint/internal/ir"
	"github.com/startuplint/startuplint/internal/order"
	"github.com/startuplint/startuplint/internal/world"
)

func (r *Race) setsItToo() (order.Judgement, bool) {
	// A launcher does much that has nothing to do with its read.
	isAlone := r.Read.Launch != nil || r.IsAcross()
	sets := func(write *world.Path) bool {
		onItsGoroutine := write.Scope == r.Read.Scope && write.Goroutine() == r.Read.Goroutine()
		if write.Step.Frame == r.Read.Step.Frame && r.WriterLaunch() != nil {
			return true
		}
		return onItsGoroutine && (isAlone || slices.Contains(write.Steps(), r.ReadBranch))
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

// signalledUnderLock finds that the reader waits for a signal which comes just ahead of the write, and then for the lock
// that is held over both.
func (r *Race) signalledUnderLock() (order.Judgement, bool) {
	for _, a := range r.announcedBefore(r.Write) {
		if r.isLockedWith(a) && a.holds(r.Read) {
			return order.Because(order.Ordered, r.WriterName()+" signals and sets it under a lock that the reader needs", a.At), true
		}
	}
	return order.Judgement{}, false
}

// joinedBeforeUse finds a map that is only taken, by a function which then waits, as in "return results, group.Wait()".
// The copy shows all that is added in the meantime.
func (r *Race) joinedBeforeUse() (order.Judgement, bool) {
	read := r.Read.Step
	if r.Class != ir.Map || !r.Empty || !r.Write.Step.Op().Has(ir.Partial) || !isOnlyReturned(read) {
		return order.Judgement{}, false
	}
	join := read.Frame.Of(world.Await).Where(read.Precedes).First()
	return order.Because(order.Ordered, read.Func().ShortName()+" waits for its goroutines before it returns the map", join), join != nil
}

func isOnlyReturned(read *world.Step) bool {
	return !slices.ContainsFunc(read.Func().Ops, func(op ir.Op) bool { return op.Kind != ir.Return && slices.Contains(op.Args, read.Ref) })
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

func (r *Race) hinted() (order.Judgement, bool) { return r.readiness().Hinted(r.Read) }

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

// testsProgress finds that the read hangs on a phase or a count that the writer changes afterwards. The order tells only
// zero from non-zero, and so cannot say which phases come before the write.
func (r *Race) testsProgress() (order.Judgement, bool) {
	later := r.setAfterwards()
	isLater := func(s *world.Step) bool { return s.Kind == world.Read && later[s.Object] }
	for _, step := range r.ReadSteps() {
		if len(later) == 0 || step.Outside() {
			continue
		}
		var test *world.Step
		step.Func().Sources(step.Func().Conditions(step.Ref), func(ref ir.Ref) bool {
			if tests := step.Frame.At(ref); firstNear(tests, isLater, map[*world.Frame]bool{}) != nil {
				test = tests[0]
			}
			return test == nil
		})
		if test != nil {
			return order.Because(order.Unknown, step.Func().ShortName()+" first tests something that "+r.WriterName()+" changes afterwards", test), true
		}
	}
	return order.Judgement{}, false
}

// copiedWithFlag finds that the read is one of several in one hold of a lock, and that another is of a flag which is set
// with the variable and then heeded.
func (r *Race) copiedWithFlag() (order.Judgement, bool) {
	read := r.Read.Step
	flag := r.companionReads().Where(func(other *world.Step) bool {
		if other.Frame != read.Frame || other.Op().Class != ir.Bool || !shareHold(other, read) {
			return false
		}
		outcome := flow.ConsequenceOf(other, flow.Answer{Truth: ir.IsZero}).Outcome
		return outcome != nil && (outcome.SkipsAny() || outcome.OnlyReturned())
	}).First()
	return order.Because(order.Unknown, read.Func().ShortName()+" copies it with a flag that tells whether it is set", flag), flag != nil
}

// setAfterwards returns the variables, other than flags and errors, that the writer goes on to set, or sets in the same hold
// of a lock.
func (r *Race) setAfterwards() map[*world.Object]bool {
	if later := r.afterwards[r.Write]; later != nil {
		return later
	}
	later, seen := map[*world.Object]bool{}, map[*world.Frame]bool{}
	r.afterwards[r.Write] = later
	for _, at := range r.Write.Local() {
		isWithIt := func(s *world.Step) bool { return at.Precedes(s) || s.Kind == world.Write && shareHold(s, at) }
		firstNear(at.Frame.Steps.Where(isWithIt), func(s *world.Step) bool {
			if s.Kind == world.Write && s.Object != r.Object && !s.Accumulates() && !storesVerdict(s) {
				later[s.Object] = true
			}
			return false
		}, seen)
	}
	return later
}

func shareHold(one, other *world.Step) bool {
	return world.HeldAt(one).Any(func(lock *world.Step) bool { return slices.Contains(world.HeldAt(other), lock) })
}

func storesVerdict(write *world.Step) bool {
	return write.Operand() != ir.None && slices.Contains([]ir.Class{ir.Bool, ir.Error}, write.Func().Ops[write.Operand()].Class)
}
