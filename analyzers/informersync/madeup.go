package informersync

import (
	"slices"

	"github.com/startuplint/startuplint/internal/known"
	"github.com/startuplint/startuplint/internal/replay"
	"github.com/startuplint/startuplint/internal/summary"
)

// madeUp returns the return that answers a failure with a value built on the spot, as if it had been found.
// Wanted tells whether a type is the one that was looked up.
func madeUp(c *replay.Consequence, wanted func(typeName string) bool) *replay.Step {
	fn := c.Step.Func()
	if c.Outcome == nil || len(fn.Results) == 0 ||
		fn.Results[0].Class == summary.Bool || fn.Results[0].Class == summary.Error {
		return nil
	}
	for _, ret := range c.Outcome.Returns() {
		value := fn.Ops[ret].Args[0]
		if !c.Outcome.Controls(ret) && !c.Outcome.Depends(value) || admitsFailure(fn, ret, c.Outcome) || asksServer(c, ret) {
			continue
		}
		if slices.ContainsFunc(c.Outcome.Values(value), func(v summary.Ref) bool {
			return !carriesFailure(c, v) && isBuilt(c.Step.Frame, v, 0)
		}) {
			if wanted(fn.Results[0].Type) {
				return &replay.Step{Frame: c.Step.Frame, Ref: ret}
			}
			return nil
		}
	}
	return nil
}

// admitsFailure reports whether a return tells its caller, by an error or a false, that nothing was found.
func admitsFailure(fn *summary.Func, ret summary.Ref, outcome *summary.Outcome) bool {
	value := fn.Ops[ret].Args[0]
	for i, result := range fn.Results[1:] {
		truth := outcome.TruthAt(fn.Ops[ret].Args[i+1], ret)
		failure := fn.Ops[ret].Args[i+1]
		// A helper's own error, returned beside what it built, is nil whenever that succeeds.
		passedOn := failure != summary.None && fn.Ops[failure].Kind == summary.Extract && value != summary.None &&
			fn.Ops[value].Kind == summary.Extract && fn.Ops[value].Args[0] == fn.Ops[failure].Args[0]
		if result.Class == summary.Error && truth != summary.IsZero && !passedOn || result.Class == summary.Bool && truth != summary.NonZero {
			return true
		}
	}
	return false
}

// carriesFailure reports whether the value is made from the error, as a status that says "not ready, because" is.
func carriesFailure(c *replay.Consequence, value summary.Ref) bool {
	fn := c.Step.Func()
	failure, carries := fn.Result(c.Step.Ref, c.Verdict.Result), false
	fn.Sources([]summary.Ref{value}, func(ref summary.Ref) bool {
		carries = carries || ref == failure
		return true
	})
	return carries
}

// asksServer reports whether the API server is asked between the failure and the return.
func asksServer(c *replay.Consequence, ret summary.Ref) bool {
	fn := c.Step.Func()
	for i := range fn.Ops {
		if ref := summary.Ref(i); isAPICall(&fn.Ops[i]) && c.Outcome.Reaches(ref) && fn.Precedes(ref, ret) {
			return true
		}
	}
	return false
}

func isAPICall(op *summary.Op) bool {
	return op.Kind == summary.Call && (op.Role == known.APIRead || op.Role == known.APICreate || op.Role == known.APIWrite)
}

// maxBuilders bounds the helpers between a made-up return and the literal that it is built from.
const maxBuilders = 4

func isBuilt(frame *replay.Frame, value summary.Ref, depth int) bool {
	fn := frame.Func
	switch op := &fn.Ops[value]; op.Kind {
	case summary.Alloc:
		return true
	case summary.Const:
		// A nil pointer says "not found". An empty list, a zero struct or a literal passes for an answer.
		return op.Class != summary.Pointer && op.Class != summary.Interface && op.Class != summary.Map &&
			(op.Class != summary.Slice || len(fn.Results) > 1)
	case summary.Load, summary.Box:
		return op.Args[0] != summary.None && fn.Ops[op.Args[0]].Kind == summary.Alloc && fn.Ops[op.Args[0]].Name == ""
	case summary.Call, summary.Extract:
		return depth < maxBuilders && frame.Callees(value).Any(func(call *replay.Step) bool { return builds(call.Callee, depth+1) })
	}
	return false
}

// builds reports whether a function returns something that it has built without asking a server or a cache.
func builds(frame *replay.Frame, depth int) bool {
	fn := frame.Func
	if len(fn.Results) == 0 || frame.Steps.Any(replay.Is(replay.Get, replay.List)) ||
		slices.ContainsFunc(fn.Ops, func(op summary.Op) bool { return isAPICall(&op) }) {
		return false
	}
	return slices.ContainsFunc(fn.Returns(), func(ret summary.Ref) bool {
		return slices.ContainsFunc(fn.Values(fn.Ops[ret].Args[0]), func(v summary.Ref) bool {
			return fn.Ops[v].Kind != summary.Const && isBuilt(frame, v, depth)
		})
	})
}
