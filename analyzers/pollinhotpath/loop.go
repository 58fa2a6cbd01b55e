package pollinhotpath

import (
	"slices"
	"time"

	"github.com/startuplint/startuplint/internal/known"
	"github.com/startuplint/startuplint/internal/replay"
	"github.com/startuplint/startuplint/internal/summary"
)

// pause classifies a sleep by the loop around it.
func pause(world *replay.World, step *replay.Step) *wait {
	fn := step.Func()
	w := &wait{Step: step, world: world, form: sleep, worst: timeout(step)}
	loop, inLoop := fn.LoopAround(step.Ref)
	if !inLoop {
		if step.Op().Has(summary.Selected) {
			return nil // the deadline of a wait on a channel
		}
		return w
	}
	if slices.ContainsFunc(loop.Exits(), func(exit summary.Ref) bool { return turnsPages(fn, loop, exit) }) {
		return nil // a throttle between the pages of a listing
	}
	w.form, w.interval, w.worst = pacing, w.worst, 0
	limited := false
	for _, exit := range loop.Exits() {
		if asksSomething(fn, loop, exit) {
			w.conditions = append(w.conditions, exit)
		} else if limit, ok := loopLimit(fn, exit, w.interval); ok {
			limited, w.worst = true, limit
		}
	}
	for _, other := range step.Frame.Steps.Of(replay.Sleep, replay.Await) {
		// A timer whose case leaves the loop is its deadline.
		if deadline := timerOf(other); deadline != nil && other != step && !loop.Holds(other.Ref) && other.Op().Has(summary.Selected) {
			limited, w.worst = true, time.Duration(deadline.Duration)
		}
	}
	w.callerBound = !limited && (step.Op().Has(summary.Selected) || hasContextExit(fn, loop) || selectsOnStop(step))
	if len(w.conditions) > 0 {
		w.form = poll
		if retriesInLoop(world, step.Frame, loop) {
			w.form = retry
		}
	}
	return w
}

func timerOf(step *replay.Step) *replay.Object {
	if step.Kind == replay.Await && step.Object != nil && step.Object.Made != nil && step.Object.Expires() &&
		step.Object.Made.Func() == step.Func() {
		return step.Object
	}
	return step.Deadline
}

// hasContextExit reports whether a loop ends when a context does.
func hasContextExit(fn *summary.Func, loop summary.Loop) bool {
	return slices.ContainsFunc(loop.Exits(), func(exit summary.Ref) bool {
		return !asksSomething(fn, loop, exit) && derivesFrom(fn, exit, func(op *summary.Op) bool { return op.Class == summary.Context })
	})
}

// selectsOnStop reports whether a loop with a plain sleep also looks at a stop channel.
func selectsOnStop(sleep *replay.Step) bool {
	return sleep.Frame.Steps.Any(func(s *replay.Step) bool { return s.Kind == replay.Await && s.Op().Has(summary.Selected) })
}

func derivesFrom(fn *summary.Func, value summary.Ref, test func(*summary.Op) bool) bool {
	found := false
	fn.Sources([]summary.Ref{value}, func(ref summary.Ref) bool {
		found = found || test(&fn.Ops[ref])
		return true
	})
	return found
}

// asksSomething reports whether a loop's exit depends on a call or a read that is made anew on each turn.
func asksSomething(fn *summary.Func, loop summary.Loop, exit summary.Ref) bool {
	if countsTurns(fn, exit) {
		return false
	}
	found := false
	fn.Sources([]summary.Ref{exit}, func(ref summary.Ref) bool {
		op := &fn.Ops[ref]
		if op.Class == summary.Time || op.Class == summary.Duration || op.Class == summary.Context {
			return false
		}
		found = found || loop.Holds(ref) && (op.Kind == summary.Call || op.Kind == summary.Load)
		return true
	})
	return found
}

// turnsPages reports whether a loop's exit compares its progress with a total that each turn's reply gives.
func turnsPages(fn *summary.Func, loop summary.Loop, exit summary.Ref) bool {
	progress, total := countsTurns(fn, exit), false
	fn.Sources([]summary.Ref{exit}, func(ref summary.Ref) bool {
		op := &fn.Ops[ref]
		progress = progress || op.Kind == summary.Append
		total = total || op.Kind == summary.Extract && loop.Holds(ref)
		return op.Kind != summary.Extract && op.Kind != summary.Call
	})
	return progress && total
}

// countsTurns reports whether a loop's exit tests the number of its turns.
func countsTurns(fn *summary.Func, exit summary.Ref) bool {
	return fn.Ops[exit].Kind == summary.Compute && slices.ContainsFunc(fn.Ops[exit].Args, func(value summary.Ref) bool {
		return value != summary.None && fn.Ops[value].Class == summary.Number &&
			derivesFrom(fn, value, func(op *summary.Op) bool { return op.Kind == summary.Phi }) &&
			!derivesFrom(fn, value, func(op *summary.Op) bool { return op.Kind == summary.Call })
	})
}

// loopLimit returns the time after which an exit on a counter or a clock ends a loop. It is 0 if that is not constant.
func loopLimit(fn *summary.Func, exit summary.Ref, interval time.Duration) (limit time.Duration, ok bool) {
	test := &fn.Ops[exit]
	if countsTurns(fn, exit) {
		if bound := test.Args[len(test.Args)-1]; bound != summary.None && fn.Ops[bound].Kind == summary.Const && test.Formula == known.Less {
			limit = interval * time.Duration(fn.Ops[bound].Number)
		}
		return limit, true
	}
	fn.Sources([]summary.Ref{exit}, func(ref summary.Ref) bool {
		op := &fn.Ops[ref]
		if ok = ok || op.Class == summary.Time || op.Class == summary.Duration; op.Kind == summary.Const && op.Class == summary.Duration {
			limit = time.Duration(op.Number)
		}
		// A constant in a product is a unit, not the limit.
		return op.Kind != summary.Compute || op.Class != summary.Duration || op.Formula != known.Mixed
	})
	return limit, ok
}
