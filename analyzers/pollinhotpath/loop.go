package pollinhotpath

import (
	"slices"
	"time"

	"github.com/startuplint/startuplint/internal/ir"
	"github.com/startuplint/startuplint/internal/known"
	"github.com/startuplint/startuplint/internal/order"
	"github.com/startuplint/startuplint/internal/world"
)

// pause classifies a sleep by the loop around it.
func pause(graph *order.Graph, step *world.Step) *wait {
	fn := step.Func()
	w := &wait{Step: step, graph: graph, form: sleep, worst: timeout(step)}
	loop, inLoop := fn.LoopAround(step.Ref)
	if !inLoop {
		if step.Op().Has(ir.Selected) {
			return nil // the deadline of a wait on a channel
		}
		return w
	}
	if slices.ContainsFunc(loop.Exits(), func(exit ir.Ref) bool { return turnsPages(fn, loop, exit) }) {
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
	for _, other := range step.Frame.Steps.Of(world.Sleep, world.Await) {
		// A timer whose case leaves the loop is its deadline.
		if deadline := timerOf(other); deadline != nil && other != step && !loop.Holds(other.Ref) && other.Op().Has(ir.Selected) {
			limited, w.worst = true, time.Duration(deadline.Duration)
		}
	}
	w.callerBound = !limited && (step.Op().Has(ir.Selected) || hasContextExit(fn, loop) || selectsOnStop(step))
	if len(w.conditions) > 0 {
		w.form = poll
		if retriesInLoop(graph, step.Frame, loop) {
			w.form = retry
		}
	}
	return w
}

func timerOf(step *world.Step) *world.Object {
	if step.Kind == world.Await && step.Object != nil && step.Object.Made != nil && step.Object.Expires() &&
		step.Object.Made.Func() == step.Func() {
		return step.Object
	}
	return step.Deadline
}

// hasContextExit reports whether a loop ends when a context does.
func hasContextExit(fn *ir.Func, loop ir.Loop) bool {
	return slices.ContainsFunc(loop.Exits(), func(exit ir.Ref) bool {
		return !asksSomething(fn, loop, exit) && derivesFrom(fn, exit, func(op *ir.Op) bool { return op.Class == ir.Context })
	})
}

// selectsOnStop reports whether a loop with a plain sleep also looks at a stop channel.
func selectsOnStop(sleep *world.Step) bool {
	return sleep.Frame.Steps.Any(func(s *world.Step) bool { return s.Kind == world.Await && s.Op().Has(ir.Selected) })
}

func derivesFrom(fn *ir.Func, value ir.Ref, test func(*ir.Op) bool) bool {
	found := false
	fn.Sources([]ir.Ref{value}, func(ref ir.Ref) bool {
		found = found || test(&fn.Ops[ref])
		return true
	})
	return found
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
			derivesFrom(fn, value, func(op *ir.Op) bool { return op.Kind == ir.Phi }) &&
			!derivesFrom(fn, value, func(op *ir.Op) bool { return op.Kind == ir.Call })
	})
}

// loopLimit returns the time after which an exit on a counter or a clock ends a loop. It is 0 if that is not constant.
func loopLimit(fn *ir.Func, exit ir.Ref, interval time.Duration) (limit time.Duration, ok bool) {
	test := &fn.Ops[exit]
	if countsTurns(fn, exit) {
		if bound := test.Args[len(test.Args)-1]; bound != ir.None && fn.Ops[bound].Kind == ir.Const && test.Formula == known.Less {
			limit = interval * time.Duration(fn.Ops[bound].Number)
		}
		return limit, true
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
