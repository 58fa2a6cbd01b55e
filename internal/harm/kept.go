package harm

import (
	"slices"

	"github.com/startuplint/startuplint/internal/caches"
	"github.com/startuplint/startuplint/internal/flow"
	"github.com/startuplint/startuplint/internal/ir"
	"github.com/startuplint/startuplint/internal/world"
)

// keeps finds a wrong value that outlives the turn, and that nothing computes again.
func keeps(q *inquiry) (Harm, bool) {
	remembered := q.isRemembered()
	if !remembered && q.turn.occasion != once && q.turn.occasion != item && q.turn.occasion != event {
		return Harm{}, false
	}
	inTurn := q.turn.frames()
	kept, ok := q.effects.find(func(e effect) bool {
		if e.act == enqueues && e.step().Op().Kind == ir.Send && e.isDirect() && e.carriesWrongData() {
			return !q.redone(e)
		}
		if e.act != stores || e.object == nil || !e.isWrong() {
			return false
		}
		return remembered && e.isDirect() || !q.redone(e) && isShared(e.object, inTurn)
	})
	switch {
	case !ok:
		return Harm{}, false
	case kept.act == enqueues:
		return Harm{Level: Lasts, Does: "pass on wrong data for good", At: kept.step()}, true
	}
	return Harm{Level: Lasts, Does: "leave " + kept.object.String() + " wrong for good", At: kept.step()}, true
}

// remembers is keeps for the first answer that a memo holds on to, whatever this turn then does with it.
func remembers(q *inquiry) (Harm, bool) {
	if ret, ok := q.outcome(); !q.isRemembered() || ok && ret.Fails() {
		return Harm{}, false
	}
	for _, ret := range q.trace.Returns {
		if ret.Up != nil && ret.Up.Step.Via == world.Once && slices.ContainsFunc(ret.Results, flow.Value.Misleads) {
			return Harm{Level: Lasts, Does: "keep a wrong value for good", At: ret.Up.Step}, true
		}
	}
	return keeps(q)
}

// buildsIn finds start-up code that puts a wrong value in a field which nothing ever writes again, and later turns read.
func buildsIn(q *inquiry) (Harm, bool) {
	if q.turn.occasion != once {
		return Harm{}, false
	}
	for _, change := range q.trace.Changes() {
		fn, op := change.Step.Func(), change.Step.Op()
		if op.Kind != ir.Store || !op.Has(ir.Initial) || change.How != flow.Fed || op.Args[0] == ir.None {
			continue
		}
		field, value := &fn.Ops[op.Args[0]], change.Operands[1]
		if field.Kind == ir.Field && !field.Has(ir.Mutable|ir.Foreign) && isWrongData(field.Class, value) && q.isReadLater(field) {
			return Harm{Level: Lasts, Does: "leave " + ir.ShortName(field.Type) + "." + field.Name + " wrong for good", At: change.Step}, true
		}
	}
	return Harm{}, false
}

func (q *inquiry) isReadLater(field *ir.Op) bool {
	inTurn := q.turn.frames()
	selects := func(op ir.Op) bool { return op.Kind == ir.Field && op.Name == field.Name && op.Type == field.Type }
	return slices.ContainsFunc(q.read.Scope.World.Frames, func(frame *world.Frame) bool {
		return !inTurn[frame] && frame.Func.Receiver == field.Type && slices.ContainsFunc(frame.Func.Ops, selects)
	})
}

// latches finds a flag that the early answer raises, and that nothing lowers.
func latches(q *inquiry) (Harm, bool) {
	raised, ok := q.effects.find(func(e effect) bool {
		if e.act != stores || e.How != flow.Provoked || !e.isDirect() || e.object == nil || e.object.Parent == nil {
			return false
		}
		lowers := func(write *world.Step) bool { return write.Stored() != ir.NonZero || !storesFlag(write) }
		return !e.object.Steps.Of(world.Write).Any(lowers) && e.object.Steps.Any(world.Is(world.Read))
	})
	if !ok {
		return Harm{}, false
	}
	return Harm{Level: Lasts, Does: "set " + raised.object.String() + " too soon", At: raised.step()}, true
}

// isWrong reports whether a store leaves its variable other than the true answer would.
func (e effect) isWrong() bool {
	return e.How == flow.Skipped || e.How == flow.Provoked || e.isDirect() && e.carriesWrongData()
}

// carriesWrongData reports whether a store or a send passes on the early answer, or data made from it. An object that
// merely holds such data somewhere does not count: that part may well be written again.
func (e effect) carriesWrongData() bool {
	fn, op := e.step().Func(), e.step().Op()
	for i, operand := range e.Operands {
		if i > 0 && op.Args[i] != ir.None && isWrongData(fn.Ops[op.Args[i]].Class, operand) {
			return true
		}
	}
	return false
}

func isWrongData(class ir.Class, v flow.Value) bool {
	isObject := class == ir.Pointer || class == ir.Interface || class == ir.Function
	return v.Misleads() && v.Differs && (!isObject || v.Early == ir.IsZero)
}

// isShared reports whether a variable is read outside a turn, and written nowhere else.
func isShared(variable *world.Object, inTurn map[*world.Frame]bool) bool {
	if isLocal(variable) && !variable.Steps.Of(world.Write).Any(func(s *world.Step) bool { return !s.Frame.World.IsConcurrent(s) }) {
		return false
	}
	if made := variable.Outermost().Made; made != nil && inTurn[made.Frame] && made.Frame.World.IsConcurrent(made) {
		return false
	}
	outside := variable.Steps.Where(func(s *world.Step) bool { return !inTurn[s.Frame] })
	refills := func(s *world.Step) bool {
		// An allocator adds only what it hands out itself.
		return s.Kind == world.Write && s.Stored() != ir.IsZero && !s.Frame.Of(world.Read).Any(caches.Claims)
	}
	return !outside.Any(refills) && outside.Of(world.Read).Any(caches.IsHeeded)
}

// isRemembered reports whether the read is made for the first caller only: under a sync.Once, or until a flag is set
// that is then set whatever the answer.
func (q *inquiry) isRemembered() bool {
	for at := q.read; at != q.read.Launch && !at.Step.Outside(); at = at.Up {
		if at.Step.Via == world.Once || q.setsOwnGuard(at.Step) {
			return true
		}
		if at.Step.Frame == q.turn.frame {
			break
		}
	}
	return false
}

// fillsOnly reports whether a write adds to a map that no other function changes.
func fillsOnly(write *world.Step) bool {
	return write.Op().Has(ir.Partial) && !write.Object.Steps.Of(world.Write).Any(func(other *world.Step) bool { return other.Func() != write.Func() })
}

func (q *inquiry) setsOwnGuard(step *world.Step) bool {
	return step.Frame.Of(world.Write).Any(func(write *world.Step) bool {
		if write.Object == nil || write.Stored() != ir.NonZero || write.Op().Class != ir.Bool && !fillsOnly(write) {
			return false
		}
		if q.effects.has(func(e effect) bool { return e.step().Op() == write.Op() && e.How == flow.Skipped }) {
			return false
		}
		return step.Frame.Of(world.Read).Any(func(guard *world.Step) bool {
			set := step.Frame.Assume(guard.Ref, ir.NonZero)
			return guard.Object == write.Object && (set.Skips(step.Ref) || guard.LooksUp() && set.Unsure(step.Ref))
		})
	})
}

func storesFlag(write *world.Step) bool {
	return write.Operand() != ir.None && write.Func().Ops[write.Operand()].Class == ir.Bool
}

func isLocal(variable *world.Object) bool {
	outer := variable.Outermost()
	return outer == variable && !outer.IsGlobal()
}
