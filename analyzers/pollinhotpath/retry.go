package pollinhotpath

import (
	"slices"

	"github.com/startuplint/startuplint/internal/known"
	"github.com/startuplint/startuplint/internal/replay"
	"github.com/startuplint/startuplint/internal/summary"
)

// maxHelpers bounds the calls through which an error is traced to its operation.
const maxHelpers = 4

// retriesOperation reports whether the values tell only whether an operation failed, not how things stand.
func retriesOperation(frame *replay.Frame, values []summary.Ref, depth int) bool {
	operations, questions := 0, 0
	fn := frame.Func
	fn.Sources(values, func(ref summary.Ref) bool {
		op := &fn.Ops[ref]
		switch {
		case op.Kind != summary.Call && op.Kind != summary.Extract:
			if op.Kind == summary.Load && op.Class != summary.Error && op.Class != summary.Context && frame.At(ref).Any(replay.Is(replay.Read)) {
				questions++
			}
			return op.Kind != summary.Load || op.Class == summary.Error
		case op.Class != summary.Error && op.Kind == summary.Call && slices.ContainsFunc(op.Args, func(arg summary.Ref) bool {
			return arg != summary.None && fn.Ops[arg].Class == summary.Error
		}):
			return true // it classifies the error
		case op.Class == summary.Error && isOperation(frame, ref, depth):
			operations++
		default:
			questions++
		}
		return false
	})
	return operations > 0 && (questions == 0 || depth > 0 || changesSomething(frame))
}

// changesSomething reports whether each try writes to a server.
func changesSomething(frame *replay.Frame) bool {
	return frame.Func.Is(summary.Literal) && frame.Reaches(func(s *replay.Step) bool {
		return s.Kind == replay.Publish && s.Op().Role != known.Publish
	})
}

// isOperation reports whether an error comes from doing something, as opposed to finding that something is not there yet.
func isOperation(frame *replay.Frame, result summary.Ref, depth int) bool {
	call := result
	if op := &frame.Func.Ops[result]; op.Kind == summary.Extract {
		call = op.Args[0]
	}
	if frame.At(call).Any(replay.Is(replay.Get, replay.List, replay.ClientRead, replay.TestSync)) {
		return false
	}
	callees := frame.Callees(call)
	if len(callees) == 0 {
		op := &frame.Func.Ops[call]
		return op.Kind == summary.Call && (op.Role != known.APIRead || !testsAbsence(frame.Func)) && !known.SaysProbe(summary.ShortName(op.Name))
	}
	return depth == maxHelpers || callees.Any(func(c *replay.Step) bool {
		return retriesOperation(c.Callee, errorValues(c.Callee.Func), depth+1)
	})
}

func testsAbsence(fn *summary.Func) bool {
	return slices.ContainsFunc(fn.Ops, func(op summary.Op) bool { return op.Kind == summary.Compute && op.Formula == known.Absent })
}

func errorValues(fn *summary.Func) []summary.Ref {
	var values []summary.Ref
	for _, ret := range fn.Returns() {
		if args := fn.Ops[ret].Args; len(args) > 0 {
			values = append(values, args[len(args)-1])
		}
	}
	return values
}
