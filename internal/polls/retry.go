package polls

import (
	"slices"

	"github.com/startuplint/startuplint/internal/flow"
	"github.com/startuplint/startuplint/internal/ir"
	"github.com/startuplint/startuplint/internal/known"
	"github.com/startuplint/startuplint/internal/world"
)

// maxHelpers bounds the calls through which an error is traced to its operation.
const maxHelpers = 4

// retriesInLoop reports whether a loop goes round again only because an operation failed.
func retriesInLoop(frame *world.Frame, loop ir.Loop) bool {
	if known.SaysRetry(frame.Func.ShortName()) || endsOnAnyAnswer(frame, loop) {
		return true
	}
	endsOnSuccess := func(err ir.Ref) bool { return loop.Holds(err) && !frame.Assume(err, ir.IsZero).Repeats() }
	return slices.ContainsFunc(operations(frame), endsOnSuccess) || slices.ContainsFunc(loop.Exits(), func(exit ir.Ref) bool {
		return frame.Callees(exit).Any(func(call *world.Step) bool { return tellsSuccess(call.Callee) })
	})
}

// endsOnAnyAnswer reports whether a loop ends both when an object is found and when it is absent.
func endsOnAnyAnswer(frame *world.Frame, loop ir.Loop) bool {
	fn := frame.Func
	for i, op := range fn.Ops {
		if ref := ir.Ref(i); op.Kind == ir.Compute && op.Formula == known.Absent && loop.Holds(ref) && op.Args[0] != ir.None &&
			!frame.Assume(op.Args[0], ir.IsZero).Repeats() && leavesIfTrue(fn, loop, ref) {
			return true
		}
	}
	return false
}

// leavesIfTrue reports whether a test ends its block, and takes the function out of the loop if it holds.
func leavesIfTrue(fn *ir.Func, loop ir.Loop, test ir.Ref) bool {
	block := fn.Blocks[fn.Ops[test].Block]
	return block.Cond == test && !loop.Holds(fn.Blocks[block.Succs[0]].First)
}

// tellsSuccess reports whether a function makes an attempt, and returns only whether it has succeeded.
func tellsSuccess(frame *world.Frame) bool {
	fn := frame.Func
	return len(fn.Results) == 1 && fn.Results[0].Class == ir.Bool && known.SaysAttempt(fn.ShortName()) && retriesAsCondition(frame)
}

// retriesAsCondition reports whether a poll's function is satisfied as soon as an operation succeeds.
func retriesAsCondition(frame *world.Frame) bool {
	fn := frame.Func
	if len(fn.Results) == 0 {
		return false
	}
	result, satisfied := len(fn.Results)-1, ir.IsZero
	if fn.Results[0].Class == ir.Bool {
		result, satisfied = 0, ir.NonZero
	}
	if jobs := delegates(frame, result); len(jobs) > 0 {
		return jobs.Any(func(job *world.Step) bool { return job.Callee == nil || retriesAsCondition(job.Callee) })
	}
	return changesSomething(frame) || slices.ContainsFunc(operations(frame), func(err ir.Ref) bool {
		success := frame.Assume(err, ir.IsZero)
		return sortsError(fn, err) ||
			!slices.ContainsFunc(success.Returns(), func(ret ir.Ref) bool { return success.TruthAt(fn.Ops[ret].Args[result], ret) != satisfied })
	})
}

// delegates returns the calls of a function value that can fail, and whose verdict a wrapper passes on as its own.
func delegates(frame *world.Frame, result int) world.Steps {
	fn := frame.Func
	returns := fn.Returns()
	if len(returns) != 1 {
		return nil
	}
	verdict := fn.Ops[returns[0]].Args[result]
	if verdict == ir.None || fn.Ops[verdict].Kind != ir.Extract {
		return nil
	}
	return frame.At(fn.Ops[verdict].Args[0]).Of(world.Call, world.Unseen).Where(func(call *world.Step) bool {
		// Two wrappers of one function could lead to each other for ever.
		return call.Op().Name == "" && call.Op().Has(ir.Fallible) && (call.Callee == nil || call.Callee.IsBelow(frame))
	})
}

// sortsError reports whether a condition returns an operation's error, with a verdict that tells only what kind it is.
func sortsError(fn *ir.Func, err ir.Ref) bool {
	return len(fn.Results) == 2 && !slices.ContainsFunc(fn.Returns(), func(ret ir.Ref) bool {
		results := fn.Ops[ret].Args
		return results[1] != err || !flow.Derives(fn, results[0], func(op *ir.Op) bool { return op == &fn.Ops[err] }) ||
			flow.Derives(fn, results[0], func(op *ir.Op) bool { return op.Kind == ir.Extract && op != &fn.Ops[err] })
	})
}

// changesSomething reports whether each try writes to an API server.
func changesSomething(frame *world.Frame) bool {
	return frame.Reaches(func(s *world.Step) bool { return s.Kind == world.Publish && s.Op().Role != known.Publish })
}

// operations returns the errors in a frame that come from doing something.
func operations(frame *world.Frame) []ir.Ref {
	var errs []ir.Ref
	for i, op := range frame.Func.Ops {
		isResult := op.Kind == ir.Extract || op.Kind == ir.Call && !op.Has(ir.Tuple)
		if isResult && op.Class == ir.Error && isOperation(frame, ir.Ref(i), 0) {
			errs = append(errs, ir.Ref(i))
		}
	}
	return errs
}

// isOperation reports whether an error comes from doing something, as opposed to finding that something is not there yet.
func isOperation(frame *world.Frame, result ir.Ref, depth int) bool {
	call := result
	if op := &frame.Func.Ops[result]; op.Kind == ir.Extract {
		call = op.Args[0]
	}
	if frame.At(call).Any(world.Is(world.Get, world.List, world.ClientRead, world.TestSync)) {
		return false
	}
	if op := &frame.Func.Ops[call]; op.Has(ir.Tuple) && frame.Func.Result(call, 0) == ir.None && known.SaysQuestion(ir.ShortName(op.Name)) {
		return false // only whether it exists is of interest
	}
	if frame.Func.Ops[call].Name == "" {
		return true // a job that was passed in
	}
	callees := frame.Callees(call)
	if len(callees) == 0 {
		op := &frame.Func.Ops[call]
		return op.Kind == ir.Call && (op.Role != known.APIRead || !testsAbsence(frame.Func)) && !known.SaysProbe(ir.ShortName(op.Name))
	}
	return depth == maxHelpers || callees.Any(func(c *world.Step) bool {
		found := false
		c.Callee.Func.Sources(errorValues(c.Callee.Func), func(ref ir.Ref) bool {
			op := &c.Callee.Func.Ops[ref]
			isCall := op.Kind == ir.Call || op.Kind == ir.Extract
			found = found || isCall && op.Class == ir.Error && isOperation(c.Callee, ref, depth+1)
			return !isCall
		})
		return found
	})
}

func testsAbsence(fn *ir.Func) bool {
	return slices.ContainsFunc(fn.Ops, func(op ir.Op) bool { return op.Kind == ir.Compute && op.Formula == known.Absent })
}

func errorValues(fn *ir.Func) []ir.Ref {
	var values []ir.Ref
	for _, ret := range fn.Returns() {
		if args := fn.Ops[ret].Args; len(args) > 0 {
			values = append(values, args[len(args)-1])
		}
	}
	return values
}
