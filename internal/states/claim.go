package states

import (
	"slices"

	"github.com/startuplint/startuplint/internal/flow"
	"github.com/startuplint/startuplint/internal/ir"
	"github.com/startuplint/startuplint/internal/known"
	"github.com/startuplint/startuplint/internal/world"
)

// IsRefreshed reports whether the writer sets the variable on a period, and not once on the way up.
func (r *Race) IsRefreshed() bool { return from(r.Write, r.WriteBranch).Any(isPeriodic) }

// IsSetOnce reports whether the variable is set up, and not kept up to date by anyone.
func (r *Race) IsSetOnce() bool {
	return !r.IsRefreshed() && !slices.ContainsFunc(r.firstWrites(), func(write *world.Path) bool {
		return write.Scope == r.Write.Scope && (onDemand(write) || write.Has(isPeriodic))
	})
}

func isPeriodic(step *world.Step) bool {
	if step.Via == world.Repeated {
		return true
	}
	return step.Kind != world.Launch && step.InLoop() && (step.SharesLoop(world.Sleep, world.Await) || loopsForGood(step))
}

// loopsForGood reports whether a step is in a loop without a test, in a function that never returns.
func loopsForGood(step *world.Step) bool {
	fn := step.Func()
	loop, ok := fn.LoopAround(step.Ref)
	return ok && fn.Is(ir.NeverReturns) && !slices.Contains(loop.Exits(), fn.Blocks[loop.Head()].Cond)
}

// Claims reports whether the first value passes for an answer. The zero of a counter, and the false of a flag that marks
// a phase, are simply true.
func (r *Race) Claims() bool {
	if write := r.Write.Step; write.Accumulates() {
		return r.First == ir.IsZero && r.isTable() && !write.Counts() && !(r.Read.Step.LooksUp() && !r.IsSetOnce())
	}
	switch r.valueClass() {
	case ir.Bool:
		return holdsVerdict(r.Writes)
	case ir.Error:
		return r.First == ir.NonZero || r.IsRefreshed()
	case ir.Number:
		isCounted := r.Setters.Any((*world.Step).Accumulates) && !r.isRestored()
		return choosesConstants(r.Writes) || r.First == ir.IsZero && !isCounted
	case ir.Text:
		return r.First == ir.IsZero || choosesConstants(r.Writes)
	case ir.Context, ir.Duration:
		return false
	}
	return r.First == ir.IsZero
}

// IsGauge reports whether the variable is a plain number that is measured again and again.
func (r *Race) IsGauge() bool {
	return r.valueClass() == ir.Number && r.IsRefreshed() && !r.IsFlag() && !holdsTimestamp(r.Writes) && !holdsPhase(r.Writes)
}

// isRestored reports whether a count goes on from a value that start-up fetches.
func (r *Race) isRestored() bool {
	write := r.Write.Step
	return !r.IsRefreshed() && flow.Derives(write.Func(), write.Operand(), func(op *ir.Op) bool { return op.Kind == ir.Call })
}

// IsSimplyTrue reports whether the first value can neither mislead a reader nor crash it.
func (r *Race) IsSimplyTrue() bool {
	return !r.Claims() && !r.IsNillable() && r.Class != ir.Struct && !(r.IsOnTheWayDown() && r.Writes.Any(raisesFlag))
}

// isTable reports whether the writer fills the variable entry by entry, or with a finite list.
func (r *Race) isTable() bool {
	op := r.Write.Step.Op()
	return r.Class == ir.Map || op.Role == known.Update && len(op.Args) > 2
}

// IsCollection reports whether the variable is a table or a list, whose first value says that there is nothing.
func (r *Race) IsCollection() bool { return r.isTable() || r.Class == ir.Slice }

// IsFlag reports whether the variable holds the outcome of a check: a boolean, an error, or one of a few constants.
func (r *Race) IsFlag() bool {
	return r.valueClass() == ir.Bool || r.valueClass() == ir.Error || choosesConstants(r.Writes)
}

// raisesFlag reports whether a write stores a boolean, or the 1 that stands for one.
func raisesFlag(write *world.Step) bool {
	operand := write.Operand()
	if operand == ir.None || write.Op().Has(ir.Partial) || write.Op().Role == known.Update {
		return false
	}
	value := &write.Func().Ops[operand]
	return value.Class == ir.Bool || isYes(value)
}

// settingsOf returns what the writes can store.
func settingsOf(writes world.Steps) (all []flow.Setting) {
	for _, write := range writes {
		all = append(all, slices.DeleteFunc(flow.Settings(write), func(s flow.Setting) bool { return s.Value == ir.None })...)
	}
	return all
}

// holdsVerdict tells a check's result from a flag that marks a phase.
func holdsVerdict(writes world.Steps) bool {
	return choosesConstants(writes) || slices.ContainsFunc(settingsOf(writes), func(s flow.Setting) bool {
		value := &s.Step.Func().Ops[s.Value]
		return s.Truth() == ir.Unknown && value.Kind != ir.Param && value.Class == ir.Bool
	})
}

// choosesConstants reports whether one function stores one constant or another, as a test decides.
func choosesConstants(writes world.Steps) bool {
	settings := settingsOf(writes)
	return slices.ContainsFunc(settings, func(one flow.Setting) bool {
		if fn := one.Step.Func(); fn.Ops[one.Value].Kind == ir.Phi {
			return !slices.ContainsFunc(fn.Values(one.Value), func(v ir.Ref) bool { return fn.Ops[v].Kind != ir.Const })
		}
		return slices.ContainsFunc(settings, func(other flow.Setting) bool { return areAlternatives(one, other) })
	})
}

func areAlternatives(one, other flow.Setting) bool {
	if one.Step.Frame != other.Step.Frame || one.Step.Op().Has(ir.Deferred) || other.Step.Op().Has(ir.Deferred) {
		return false
	}
	fn := one.Step.Func()
	a, b := &fn.Ops[one.Value], &fn.Ops[other.Value]
	if a.Kind != ir.Const || b.Kind != ir.Const || a.Number == b.Number && a.Flags == b.Flags {
		return false
	}
	inTurn := fn.Dominates(one.Step.Ref, other.Step.Ref) || fn.Dominates(other.Step.Ref, one.Step.Ref)
	return !inTurn && !one.Step.IsBlocked() && !other.Step.IsBlocked()
}

// holdsPhase reports whether a check returns the number as a value of a named type, whose zero has a meaning of its own.
func holdsPhase(writes world.Steps) bool {
	return slices.ContainsFunc(settingsOf(writes), func(s flow.Setting) bool {
		op := &s.Step.Func().Ops[s.Value]
		return (op.Kind == ir.Call || op.Kind == ir.Extract) && op.Type != ""
	})
}

func holdsTimestamp(writes world.Steps) bool {
	return slices.ContainsFunc(settingsOf(writes), func(s flow.Setting) bool {
		fn := s.Step.Func()
		isTime := func(arg ir.Ref) bool { return arg != ir.None && fn.Ops[arg].Class == ir.Time }
		return fn.Ops[s.Value].Kind == ir.Compute && slices.ContainsFunc(fn.Ops[s.Value].Args, isTime)
	})
}
