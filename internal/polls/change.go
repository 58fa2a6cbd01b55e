package polls

import (
	"slices"

	"github.com/startuplint/startuplint/internal/flow"
	"github.com/startuplint/startuplint/internal/ir"
	"github.com/startuplint/startuplint/internal/known"
	"github.com/startuplint/startuplint/internal/world"
)

// undoes reports whether a write can make a condition on its variable false again.
func (w *Wait) undoes(write *world.Step) bool {
	variable := write.Object
	switch {
	case loopMakes(w.Frame, write):
		return true // the loop fetches anew what it tests
	case variable.Class != ir.Map && write.Accumulates():
		return true
	case variable.Class == ir.Error, known.SaysStop(write.Func().ShortName()), fillsOnce(write):
		return false
	}
	return slices.ContainsFunc(flow.Settings(write), func(s flow.Setting) bool {
		first := variable.Initial
		if first == ir.Unknown || variable.Class != ir.Bool {
			first = ir.IsZero
		}
		if truth := truthOf(s); truth != ir.Unknown {
			return truth == first || isOneOfStates(s, variable)
		}
		return !write.Op().Has(ir.Partial) && (recurs(s.Step) || isSwitch(s))
	})
}

// loopMakes reports whether a loop of the frame makes a write: itself, in a call, or through one more helper.
func loopMakes(frame *world.Frame, write *world.Step) bool {
	isDirect := func(s *world.Step) bool { return s.Kind == world.Call && s.Via == world.Direct }
	callsIt := func(s *world.Step) bool { return isDirect(s) && s.Callee == write.Frame }
	return frame.Steps.Any(func(s *world.Step) bool {
		return s.InLoop() && (s == write || callsIt(s) || isDirect(s) && s.Callee.Steps.Any(callsIt))
	})
}

// truthOf also knows that an address is not nil, and takes the same of a pointer that comes with an error.
func truthOf(s flow.Setting) ir.Truth {
	if s.Value == ir.None {
		return ir.Unknown
	}
	fn := s.Step.Func()
	op := &fn.Ops[s.Value]
	isFetched := op.Kind == ir.Extract && op.Class >= ir.Pointer && fn.Ops[op.Args[0]].Has(ir.Fallible)
	if isFetched || op.Kind == ir.Alloc {
		return ir.NonZero
	}
	return fn.TruthAt(s.Value, s.Step.Ref)
}

// fillsOnce reports whether a write runs only while its variable is still zero.
func fillsOnce(write *world.Step) bool {
	return write.Frame.Of(world.Read).Any(func(read *world.Step) bool {
		return read.Object == write.Object && read.Precedes(write) && write.Frame.Assume(read.Ref, ir.NonZero).Skips(write.Ref)
	})
}

// isSwitch reports whether code out of sight can turn the setting either way, through a callback or a flag's setter.
func isSwitch(s flow.Setting) bool {
	isFlag := func(op *ir.Op) bool { return op.Kind == ir.Param && op.Class == ir.Bool }
	return s.Step.Frame.Callers.Any(world.Is(world.Offer)) || flow.Derives(s.Step.Func(), s.Value, isFlag)
}

// isOneOfStates reports whether the setting recurs, and is one of several constants that the variable takes in turn.
func isOneOfStates(s flow.Setting, variable *world.Object) bool {
	own := constant(s.Step.Func(), s.Value)
	differs := func(other flow.Setting) bool {
		theirs := constant(other.Step.Func(), other.Value)
		return theirs != 0 && theirs != own
	}
	return own != 0 && recurs(s.Step) && variable.Steps.Of(world.Write).Any(func(write *world.Step) bool {
		return slices.ContainsFunc(flow.Settings(write), differs)
	})
}

// isPassing reports whether a signal is no one-time event of start-up: it wakes one waiter only, it announces the end,
// or it belongs to one of many pieces of work.
func isPassing(signal *world.Step) bool {
	if signal.Op().Kind == ir.Send || known.SaysStop(signal.Func().ShortName()) {
		return true
	}
	if signal.Op().Kind == ir.Close {
		return false
	}
	isGroup := signal.Kind == world.Launch || known.CountsDown(signal.Op().Name)
	return !isGroup || !signal.Frame.World.IsUnasked(signal) || isPeriodic(signal)
}

// bringsData reports whether what an Await receives is used. Its channel then carries one thing after another.
func bringsData(await *world.Step) bool {
	return slices.ContainsFunc(await.Func().Ops, func(op ir.Op) bool { return slices.Contains(op.Args, await.Ref) })
}

// isReplaced reports whether the variable that an Await takes its channel from is given a new one again and again.
func isReplaced(await *world.Step) bool {
	return flow.Behind(await.Frame, await.Op().Args).Any(func(s *world.Step) bool {
		return s.Reaches(func(read *world.Step) bool {
			return read.Kind == world.Read && read.Object.Class == ir.Channel && isRemade(read.Object.Steps.Of(world.Write))
		})
	})
}

// isRemade reports whether the writes do more than set a variable up.
func isRemade(writes world.Steps) bool {
	return writes.Any(func(write *world.Step) bool {
		name := write.Func().ShortName()
		setsUp := known.SaysStartup(name) || known.SaysMaker(name) || fillsOnce(write)
		return !setsUp || recurs(write) || write.Frame.Of(world.Signal).Any(func(s *world.Step) bool { return s.Precedes(write) })
	})
}

// recurs reports whether a step can be taken again and again.
func recurs(step *world.Step) bool {
	return (&flow.Stack{Step: step}).Nearest(func(s *flow.Stack) bool { return s.InLoop() || isDriven(s.Step) }) != nil
}

// isPeriodic reports whether a step, or the launch of its goroutine, is taken on a period.
func isPeriodic(step *world.Step) bool {
	paced := func(s *world.Step) bool { return s.Via == world.Repeated || s.SharesLoop(world.Sleep) }
	for frame := range world.Above(world.Steps{step}, world.InScope) {
		if frame.Callers.Any(paced) {
			return true
		}
	}
	return step.Kind == world.Launch && paced(step)
}

// isDriven reports whether a library runs the step's function for each tick, request, event or item.
func isDriven(step *world.Step) bool {
	return step.Func().Duty != known.NoDuty || driverOf(step) != nil
}

var drives = []world.Via{world.Repeated, world.Reconcile, world.Request, world.Event, world.Scrape, world.Notice}

func driverOf(step *world.Step) *world.Step {
	return step.Frame.Callers.Where(func(caller *world.Step) bool { return slices.Contains(drives, caller.Via) }).First()
}
