package pollinhotpath

import (
	"slices"

	"github.com/startuplint/startuplint/internal/known"
	"github.com/startuplint/startuplint/internal/replay"
	"github.com/startuplint/startuplint/internal/summary"
)

// dependencies returns the parameters that a wait's condition depends on in one frame of its chain. It reports false
// if the condition is about something that the call itself makes or fetches.
func (w *wait) dependencies(c *chain, conditions []summary.Ref) (params []int64, ok bool) {
	if w.form == gateWait {
		return nil, true
	}
	fn := c.Func()
	loop, inLoop := fn.LoopAround(c.Ref)
	ok = true
	for work := slices.Clone(conditions); len(work) > 0; {
		values := work
		work = nil
		fn.Sources(values, func(ref summary.Ref) bool {
			op := &fn.Ops[ref]
			switch {
			case op.Class == summary.Context, op.Class == summary.Logger, op.Class == summary.Duration, isStopChannel(op):
				return false
			case op.Kind == summary.Param:
				params = append(params, op.Number)
			case op.Kind == summary.Closure && !op.Has(summary.Method) && slices.Contains(values, ref):
				work = append(work, w.decidingCaptures(op)...)
				return false
			case c.Kind == replay.Sleep && inLoop && loop.Holds(ref):
			case op.Kind == summary.Call && op.Has(summary.Fallible), op.Kind == summary.Receive:
				ok = false
			case op.Kind == summary.Call && op.Has(summary.Tracked) && !op.Has(summary.Method) && op.Class == summary.Pointer:
				ok = false
			case op.Kind == summary.Alloc && op.Name == "" && op.Has(summary.Tracked) && op.Type != "" && !op.Has(summary.Foreign) && !holdsParameter(fn, ref):
				ok = false
			}
			return true
		})
	}
	return params, ok
}

func isStopChannel(op *summary.Op) bool {
	return op.Kind == summary.Param && op.Class == summary.Channel
}

// holdsParameter reports whether a variable is only the home of a struct parameter or value receiver.
func holdsParameter(fn *summary.Func, variable summary.Ref) bool {
	return slices.ContainsFunc(fn.Ops, func(op summary.Op) bool {
		return op.Kind == summary.Store && op.Args[0] == variable && op.Args[1] != summary.None && fn.Ops[op.Args[1]].Kind == summary.Param
	})
}

// decidingCaptures returns the variables that a function literal captures and that its verdict depends on.
func (w *wait) decidingCaptures(closure *summary.Op) []summary.Ref {
	fn := w.world.Program.Func(closure.Name)
	if fn == nil {
		return closure.Args
	}
	var captures []summary.Ref
	fn.Sources(decidingValues(fn), func(ref summary.Ref) bool {
		if op := &fn.Ops[ref]; op.Kind == summary.Param && op.Number >= int64(fn.Params) {
			captures = append(captures, closure.Args[op.Number-int64(fn.Params)])
		}
		return true
	})
	return captures
}

// needsArgument reports whether one of the parameters is more than the receiver.
func needsArgument(fn *summary.Func, params []int64) bool {
	return slices.ContainsFunc(params, func(number int64) bool { return number > 0 || fn.Receiver == "" })
}

func arguments(call *replay.Step, params []int64) []summary.Ref {
	args := make([]summary.Ref, len(params))
	for i, number := range params {
		args[i] = call.Argument(number)
	}
	return args
}

// actsFirst reports whether the function sets something going before it waits, and so waits for its own doing.
func actsFirst(wait *replay.Step) bool {
	if wait.Kind == replay.WaitSync && wait.Informer != nil && wait.Informer.Gate {
		return false
	}
	acts := func(s *replay.Step) bool {
		op := s.Op()
		command := s.Kind == replay.Unseen && op.Has(summary.Fallible) && !known.SaysQuestion(summary.ShortName(op.Name))
		return command || replay.Is(replay.Publish, replay.Launch, replay.Start, replay.Signal, replay.Enqueue)(s)
	}
	loop, inLoop := wait.Func().LoopAround(wait.Ref)
	return wait.Frame.Steps.Any(func(s *replay.Step) bool {
		return s.Via != replay.Once && s.Precedes(wait) && (!inLoop || !loop.Holds(s.Ref)) && s.Reaches(acts)
	})
}

// isReset reports whether the program can make the condition false again.
func (w *wait) isReset() bool {
	resets := func(read *replay.Step) bool {
		return read.Kind == replay.Read && read.Object.Steps.Any(func(write *replay.Step) bool {
			if write.Kind != replay.Write {
				return false
			}
			if read.Object.Class != summary.Map && write.Accumulates() || write.Frame == w.Frame && write.InLoop() {
				return true
			}
			return read.Object.Class != summary.Error && !known.SaysStop(replay.ShortName(write.Func())) &&
				slices.ContainsFunc(write.Settings(), func(s replay.Setting) bool { return s.Truth() == summary.IsZero })
		})
	}
	found := w.Siblings().Of(replay.Call).Any(func(condition *replay.Step) bool { return condition.Reaches(resets) })
	w.Func().Sources(w.conditions, func(ref summary.Ref) bool {
		found = found || w.Kind == replay.Sleep && w.Frame.At(ref).Any(func(s *replay.Step) bool { return s.Reaches(resets) })
		return true
	})
	return found
}

// asksServer reports whether the condition is a live read. What an API server says can change at any time.
func (w *wait) asksServer() bool {
	isRead := func(op summary.Op) bool { return op.Role == known.APIRead }
	return w.Kind == replay.Sleep && slices.ContainsFunc(w.Func().Ops, isRead) ||
		w.Siblings().Of(replay.Call).Any(func(condition *replay.Step) bool { return slices.ContainsFunc(condition.Callee.Func.Ops, isRead) })
}
