package polls

import (
	"slices"
	"time"

	"github.com/startuplint/startuplint/internal/ir"
	"github.com/startuplint/startuplint/internal/world"
)

// timedSelect classifies one case of a select. It gives a wait for the timer that limits the wait for a channel.
func timedSelect(step *world.Step) *Wait {
	timer := timerOf(step)
	if timer == nil && step.Op().Class != ir.Time {
		return nil
	}
	w := &Wait{Step: step, Form: Signal, timer: timer}
	if timer != nil {
		w.Worst = time.Duration(timer.Duration)
	}
	for _, other := range step.Frame.Steps.Of(world.Await, world.WaitSync) {
		if timerOf(other) != nil || !step.Func().InOneSelect(step.Ref, other.Ref) || interrupts(other, step) {
			continue
		}
		w.await(other)
	}
	if len(w.awaited) == 0 {
		return nil
	}
	return w
}

// await adds a case to the wait. A channel that a helping goroutine closes stands for what that goroutine waits for.
func (w *Wait) await(selected *world.Step) {
	if selected.Kind == world.WaitSync {
		w.awaited, w.conditions = append(w.awaited, selected), append(w.conditions, selected.Op().Args...)
		return
	}
	if selected.Object == nil {
		return
	}
	signals := selected.Object.Steps.Of(world.Signal)
	for _, launch := range w.Frame.Of(world.Launch) {
		if signal := signals.Where(func(s *world.Step) bool { return s.Frame == launch.Callee }).First(); signal != nil {
			relayed := launch.Callee.Steps.Of(world.Await, world.WaitSync).Where(func(s *world.Step) bool { return s.Precedes(signal) })
			w.awaited, w.conditions = append(w.awaited, relayed...), append(w.conditions, capturedBy(launch)...)
			return
		}
	}
	if len(signals) > 0 {
		w.awaited, w.conditions = append(w.awaited, selected), append(w.conditions, selected.Op().Args...)
	}
}

// capturedBy returns what a go statement gives its goroutine, other than the channel for its answer.
func capturedBy(launch *world.Step) (values []ir.Ref) {
	for _, arg := range launch.Op().Args {
		if arg != ir.None && launch.Func().Ops[arg].Kind == ir.Closure {
			values = append(values, launch.Func().Ops[arg].Args...)
		} else {
			values = append(values, arg)
		}
	}
	return butChannels(launch.Func(), values)
}

// interrupts reports whether a case gives up, so that the select does not wait for it: it is a pause that can be cut short.
func interrupts(selected, timer *world.Step) bool {
	if fails(selected) {
		return true
	}
	return onlyReturns(selected) && !onlyReturns(timer) && !fails(timer)
}

// onlyReturns reports whether a case returns constants and does nothing else.
func onlyReturns(selected *world.Step) bool {
	fn := selected.Func()
	rest, ret := fn.RestOfCase(selected.Ref)
	acts := func(ref ir.Ref) bool { return len(selected.Frame.At(ref)) > 0 }
	isComputed := func(result ir.Ref) bool { return fn.Truth(result) == ir.Unknown }
	return ret != ir.None && !slices.ContainsFunc(rest, acts) && !slices.ContainsFunc(fn.Ops[ret].Args, isComputed)
}

// fails reports whether a case surely returns an error, or a lone false.
func fails(selected *world.Step) bool {
	fn := selected.Func()
	_, ret := fn.RestOfCase(selected.Ref)
	last := len(fn.Results) - 1
	if ret == ir.None || last < 0 {
		return false
	}
	truth := fn.TruthAt(fn.Ops[ret].Args[last], ret)
	if fn.Results[last].Class == ir.Error {
		return truth == ir.NonZero
	}
	return last == 0 && fn.Results[0].Class == ir.Bool && truth == ir.IsZero
}
