package flow

import (
	"github.com/startuplint/startuplint/internal/ir"
	"github.com/startuplint/startuplint/internal/world"
)

// OnlyLogs reports whether an operation calls a helper that returns nothing, and does nothing but write to a log.
func OnlyLogs(frame *world.Frame, ref ir.Ref) bool {
	steps := frame.At(ref)
	return len(steps) > 0 && !steps.Any(func(call *world.Step) bool {
		return call.Kind != world.Call || call.Via != world.Direct || !call.Callee.IsBelow(frame) || !isLogHelper(call.Callee)
	})
}

func isLogHelper(frame *world.Frame) bool {
	for i := range frame.Func.Ops {
		if frame.Func.Ops[i].HasEffect() && !OnlyLogs(frame, ir.Ref(i)) {
			return false
		}
	}
	return len(frame.Func.Results) == 0
}

// OnlyLogsAfter reports whether the branch that begins with a step has no effect, and returns no result.
func OnlyLogsAfter(step *world.Step) bool {
	fn := step.Func()
	for ref := step.Ref + 1; int(ref) < len(fn.Ops); ref++ {
		op := &fn.Ops[ref]
		acts := op.HasEffect() && !OnlyLogs(step.Frame, ref) || op.Kind == ir.Return && len(op.Args) > 0
		if acts && fn.Dominates(step.Ref, ref) {
			return false
		}
	}
	return true
}
