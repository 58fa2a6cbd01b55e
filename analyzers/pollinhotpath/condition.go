package pollinhotpath

import (
	"slices"

	"github.com/startuplint/startuplint/internal/flow"
	"github.com/startuplint/startuplint/internal/ir"
	"github.com/startuplint/startuplint/internal/known"
	"github.com/startuplint/startuplint/internal/world"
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
			case c.Kind == world.Sleep && inLoop && loop.Holds(ref):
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
	fn := w.graph.Program.Func(closure.Name)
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

func arguments(call *world.Step, params []int64) []ir.Ref {
	args := make([]ir.Ref, len(params))
	for i, number := range params {
		args[i] = call.Argument(number)
	}
	return args
}

// actsFirst reports whether the function sets something going before it waits, and so waits for its own doing.
func actsFirst(wait *world.Step) bool {
	if wait.Kind == world.WaitSync && wait.Informer != nil && wait.Informer.Gate {
		return false
	}
	acts := func(s *world.Step) bool {
		op := s.Op()
		command := s.Kind == world.Unseen && op.Has(ir.Fallible) && !known.SaysQuestion(ir.ShortName(op.Name))
		return command || world.Is(world.Publish, world.Launch, world.Start, world.Signal, world.Enqueue)(s)
	}
	loop, inLoop := wait.Func().LoopAround(wait.Ref)
	return wait.Frame.Steps.Any(func(s *world.Step) bool {
		return s.Via != world.Once && s.Precedes(wait) && (!inLoop || !loop.Holds(s.Ref)) && s.Reaches(acts)
	})
}

// isReset reports whether the program can make the condition false again.
func (w *wait) isReset() bool {
	resets := func(read *world.Step) bool {
		return read.Kind == world.Read && read.Object.Steps.Any(func(write *world.Step) bool {
			if write.Kind != world.Write {
				return false
			}
			if read.Object.Class != ir.Map && write.Accumulates() || write.Frame == w.Frame && write.InLoop() {
				return true
			}
			return read.Object.Class != ir.Error && !known.SaysStop(write.Func().ShortName()) &&
				slices.ContainsFunc(flow.Settings(write), func(s flow.Setting) bool { return s.Truth() == ir.IsZero })
		})
	}
	found := w.Siblings().Of(world.Call).Any(func(condition *world.Step) bool { return condition.Reaches(resets) })
	w.Func().Sources(w.conditions, func(ref ir.Ref) bool {
		found = found || w.Kind == world.Sleep && w.Frame.At(ref).Any(func(s *world.Step) bool { return s.Reaches(resets) })
		return true
	})
	return found
}

// asksServer reports whether the condition is a live read. What an API server says can change at any time.
func (w *wait) asksServer() bool {
	isRead := func(op ir.Op) bool { return op.Role == known.APIRead }
	return w.Kind == world.Sleep && slices.ContainsFunc(w.Func().Ops, isRead) ||
		w.Siblings().Of(world.Call).Any(func(condition *world.Step) bool { return slices.ContainsFunc(condition.Callee.Func.Ops, isRead) })
}
