package polls

import (
	"slices"
	"time"

	"github.com/startuplint/startuplint/internal/flow"
	"github.com/startuplint/startuplint/internal/ir"
	"github.com/startuplint/startuplint/internal/known"
	"github.com/startuplint/startuplint/internal/world"
)

// pause classifies a sleep by the loop around it.
func pause(step *world.Step) *Wait {
	fn := step.Func()
	loop, inLoop := fn.LoopAround(step.Ref)
	if !inLoop {
		return &Wait{Step: step, Form: Sleep, Span: Span{Worst: timeout(step)}}
	}
	if slices.ContainsFunc(loop.Exits(), func(exit ir.Ref) bool { return turnsPages(fn, loop, exit) }) {
		return nil // a throttle between the pages of a listing
	}
	w := &Wait{Step: step, Form: Poll, Span: loopSpan(step, loop), timer: loopTimer(step, loop)}
	if w.timer != nil {
		w.Limit, w.Worst = Timed, time.Duration(w.timer.Duration)
	}
	w.conditions = slices.DeleteFunc(loop.Exits(), func(exit ir.Ref) bool { return !asksSomething(fn, loop, exit) && !isUpdatedBeside(step, exit) })
	if len(w.conditions) == 0 || isOnSomeTurns(step) {
		w.Form = Pacing
	} else if retriesInLoop(step.Frame, loop) {
		w.Form = Retry
	}
	return w
}

// isOnSomeTurns reports whether a sleep is taken on every so many turns only, as a throttle's is.
func isOnSomeTurns(sleep *world.Step) bool {
	fn := sleep.Func()
	return slices.ContainsFunc(fn.Conditions(sleep.Ref), func(cond ir.Ref) bool {
		if test := &fn.Ops[cond]; test.Formula != known.Not || !countsTurns(fn, cond) {
			return false
		}
		remainder := &fn.Ops[fn.Ops[cond].Args[0]]
		return remainder.Kind == ir.Compute && (remainder.Formula == known.Mixed || remainder.Formula == known.Divides)
	})
}

// loopSpan tells how long the conditions of the loop around a sleep let it last.
func loopSpan(sleep *world.Step, loop ir.Loop) Span {
	fn := sleep.Func()
	span := Span{Limit: Endless, Interval: timeout(sleep)}
	if sleep.Op().Has(ir.Selected) || hasContextExit(fn, loop) || selectsOnStop(sleep) {
		span.Limit = Cancelled
	}
	for _, exit := range loop.Exits() {
		if limit, ok := loopLimit(fn, exit, span.Interval); ok && !asksSomething(fn, loop, exit) {
			span.Limit, span.Worst = Timed, limit
		}
	}
	return span
}

// loopTimer returns the timer whose case leaves the loop around a sleep, or nil.
func loopTimer(sleep *world.Step, loop ir.Loop) *world.Object {
	for _, other := range sleep.Frame.Steps.Of(world.Sleep, world.Await) {
		leaves := other.Op().Has(ir.Selected) && !loop.Holds(other.Ref) && loop.Dominates(other.Ref)
		if timer := timerOf(other); timer != nil && leaves {
			return timer
		}
	}
	return nil
}

// timerOf returns the timeout that a Sleep or an Await waits out, or nil.
func timerOf(step *world.Step) *world.Object {
	if step.Kind == world.Await && step.Object != nil && step.Object.IsDeadline {
		return step.Object
	}
	return step.Deadline
}

// hasContextExit reports whether a loop ends when a context does.
func hasContextExit(fn *ir.Func, loop ir.Loop) bool {
	return slices.ContainsFunc(loop.Exits(), func(exit ir.Ref) bool {
		return !asksSomething(fn, loop, exit) && flow.Derives(fn, exit, func(op *ir.Op) bool { return op.Class == ir.Context })
	})
}

// selectsOnStop reports whether a loop with a plain sleep also looks at a stop channel.
func selectsOnStop(sleep *world.Step) bool {
	return sleep.Frame.Of(world.Await).Any(func(s *world.Step) bool { return s.Op().Has(ir.Selected) })
}

// asksSomething reports whether a loop's exit depends on a call or a read that is made anew on each turn.
func asksSomething(fn *ir.Func, loop ir.Loop, exit ir.Ref) bool {
	if countsTurns(fn, exit) {
		return false
	}
	found := false
	fn.Sources([]ir.Ref{exit}, func(ref ir.Ref) bool {
		op := &fn.Ops[ref]
		if op.Class == ir.Time || op.Class == ir.Duration || op.Class == ir.Context {
			return false
		}
		found = found || loop.Holds(ref) && (op.Kind == ir.Call || op.Kind == ir.Load)
		return true
	})
	return found
}

// isUpdatedBeside reports whether an exit tests a variable that the loop around a sleep sets, and so is no mere limit.
func isUpdatedBeside(sleep *world.Step, exit ir.Ref) bool {
	return flow.Behind(sleep.Frame, []ir.Ref{exit}).Of(world.Read).Any(func(read *world.Step) bool {
		return read.Op().Class == ir.Duration && read.Object.Steps.Of(world.Write).Any(func(write *world.Step) bool {
			return loopMakes(sleep.Frame, write)
		})
	})
}

// turnsPages reports whether a loop's exit compares its progress with a total that each turn's reply gives.
func turnsPages(fn *ir.Func, loop ir.Loop, exit ir.Ref) bool {
	progress, total := countsTurns(fn, exit), false
	fn.Sources([]ir.Ref{exit}, func(ref ir.Ref) bool {
		op := &fn.Ops[ref]
		progress = progress || op.Kind == ir.Append
		total = total || op.Kind == ir.Extract && loop.Holds(ref)
		return op.Kind != ir.Extract && op.Kind != ir.Call
	})
	return progress && total
}

// countsTurns reports whether a loop's exit tests the number of its turns.
func countsTurns(fn *ir.Func, exit ir.Ref) bool {
	return fn.Ops[exit].Kind == ir.Compute && slices.ContainsFunc(fn.Ops[exit].Args, func(value ir.Ref) bool {
		return value != ir.None && fn.Ops[value].Class == ir.Number &&
			flow.Derives(fn, value, func(op *ir.Op) bool { return op.Kind == ir.Phi }) &&
			!flow.Derives(fn, value, func(op *ir.Op) bool { return op.Kind == ir.Call })
	})
}

// loopLimit returns the time after which an exit on a counter or a clock ends a loop. It is 0 if that is not constant.
func loopLimit(fn *ir.Func, exit ir.Ref, interval time.Duration) (limit time.Duration, ok bool) {
	test := &fn.Ops[exit]
	if countsTurns(fn, exit) {
		return interval * time.Duration(constant(fn, test.Args[len(test.Args)-1])), true
	}
	fn.Sources([]ir.Ref{exit}, func(ref ir.Ref) bool {
		op := &fn.Ops[ref]
		if ok = ok || op.Class == ir.Time || op.Class == ir.Duration; op.Kind == ir.Const && op.Class == ir.Duration {
			limit = time.Duration(op.Number)
		}
		// A constant in a product is a unit, not the limit.
		return op.Kind != ir.Compute || op.Class != ir.Duration || op.Formula != known.Mixed
	})
	return limit, ok
}

// GivesUpWithin reports whether a step is a pause in a loop that is known to end within some time.
func GivesUpWithin(step *world.Step, limit time.Duration) bool {
	loop, inLoop := step.Func().LoopAround(step.Ref)
	if !inLoop || step.Kind != world.Sleep {
		return false
	}
	span := loopSpan(step, loop)
	return span.Limit == Timed && span.Worst > 0 && span.Worst < limit
}
