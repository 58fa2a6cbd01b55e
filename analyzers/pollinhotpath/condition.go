package pollinhotpath

import (
	"slices"

	"github.com/startuplint/startuplint/internal/ir"
	"github.com/startuplint/startuplint/internal/known"
	"github.com/startuplint/startuplint/internal/replay"
)

// dependencies returns the parameters that a wait's condition depends on in one frame of its chain. It reports false
// if the condition is about something that the call itself makes or fetches.
func (w *wait) dependencies(c *chain, conditions []ir.Ref) (params []int64, ok bool) {
	if w.form == gateWait {
		return nil, true
	}
	fn := c.Func()
	loop, inLoop := fn.LoopAround(c.Ref)
	ok = true
	for work := slices.Clone(conditions); len(work) > 0; {
		values := work
		work = nil
		fn.Sources(values, func(ref ir.Ref) bool {
			op := &fn.Ops[ref]
			switch {
			case op.Class == ir.Context, op.Class == ir.Logger, op.Class == ir.Duration, isStopChannel(op):
				return false
			case op.Kind == ir.Param:
				params = append(params, op.Number)
			case op.Kind == ir.Closure && !op.Has(ir.Method) && slices.Contains(values, ref):
				work = append(work, w.decidingCaptures(op)...)
				return false
			case c.Kind == replay.Sleep && inLoop && loop.Holds(ref):
			case op.Kind == ir.Call && op.Has(ir.Fallible), op.Kind == ir.Receive:
				ok = false
			case op.Kind == ir.Call && op.Has(ir.Tracked) && !op.Has(ir.Method) && op.Class == ir.Pointer:
				ok = false
			case op.Kind == ir.Alloc && op.Name == "" && op.Has(ir.Tracked) && op.Type != "" && !op.Has(ir.Foreign) && !holdsParameter(fn, ref):
				ok = false
			}
			return true
		})
	}
	return params, ok
}

func isStopChannel(op *ir.Op) bool {
	return op.Kind == ir.Param && op.Class == ir.Channel
}

// holdsParameter reports whether a variable is only the home of a struct parameter or value receiver.
func holdsParameter(fn *ir.Func, variable ir.Ref) bool {
	return slices.ContainsFunc(fn.Ops, func(op ir.Op) bool {
		return op.Kind == ir.Store && op.Args[0] == variable && op.Args[1] != ir.None && fn.Ops[op.Args[1]].Kind == ir.Param
	})
}

// decidingCaptures returns the variables that a function literal captures and that its verdict depends on.
func (w *wait) decidingCaptures(closure *ir.Op) []ir.Ref {
	fn := w.world.Program.Func(closure.Name)
	if fn == nil {
		return closure.Args
	}
	var captures []ir.Ref
	fn.Sources(decidingValues(fn), func(ref ir.Ref) bool {
		if op := &fn.Ops[ref]; op.Kind == ir.Param && op.Number >= int64(fn.Params) {
			captures = append(captures, closure.Args[op.Number-int64(fn.Params)])
		}
		return true
	})
	return captures
}

// needsArgument reports whether one of the parameters is more than the receiver.
func needsArgument(fn *ir.Func, params []int64) bool {
	return slices.ContainsFunc(params, func(number int64) bool { return number > 0 || fn.Receiver == "" })
}

func arguments(call *replay.Step, params []int64) []ir.Ref {
	args := make([]ir.Ref, len(params))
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
		command := s.Kind == replay.Unseen && op.Has(ir.Fallible) && !known.SaysQuestion(ir.ShortName(op.Name))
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
			if read.Object.Class != ir.Map && write.Accumulates() || write.Frame == w.Frame && write.InLoop() {
				return true
			}
			return read.Object.Class != ir.Error && !known.SaysStop(replay.ShortName(write.Func())) &&
				slices.ContainsFunc(write.Settings(), func(s replay.Setting) bool { return s.Truth() == ir.IsZero })
		})
	}
	found := w.Siblings().Of(replay.Call).Any(func(condition *replay.Step) bool { return condition.Reaches(resets) })
	w.Func().Sources(w.conditions, func(ref ir.Ref) bool {
		found = found || w.Kind == replay.Sleep && w.Frame.At(ref).Any(func(s *replay.Step) bool { return s.Reaches(resets) })
		return true
	})
	return found
}

// asksServer reports whether the condition is a live read. What an API server says can change at any time.
func (w *wait) asksServer() bool {
	isRead := func(op ir.Op) bool { return op.Role == known.APIRead }
	return w.Kind == replay.Sleep && slices.ContainsFunc(w.Func().Ops, isRead) ||
		w.Siblings().Of(replay.Call).Any(func(condition *replay.Step) bool { return slices.ContainsFunc(condition.Callee.Func.Ops, isRead) })
}
