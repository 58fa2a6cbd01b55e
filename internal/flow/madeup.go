package flow

import (
	"slices"

	"github.com/startuplint/startuplint/internal/ir"
	"github.com/startuplint/startuplint/internal/known"
	"github.com/startuplint/startuplint/internal/world"
)

// MadeUp returns the return that answers a failure with a value built on the spot, as if it had been found.
// Wanted tells whether a type is the one that was looked up.
func MadeUp(c *Consequence, wanted func(typeName string) bool) *world.Step {
	fn := c.Step.Func()
	if c.Outcome == nil || len(fn.Results) == 0 ||
		fn.Results[0].Class == ir.Bool || fn.Results[0].Class == ir.Error {
		return nil
	}
	for _, ret := range c.Outcome.Returns() {
		value := fn.Ops[ret].Args[0]
		if !c.Outcome.Controls(ret) && !c.Outcome.Depends(value) || admitsFailure(fn, ret, c.Outcome) || asksServer(c, ret) {
			continue
		}
		if slices.ContainsFunc(c.Outcome.Values(value), func(v ir.Ref) bool {
			return !carriesFailure(c, v) && isBuilt(c.Step.Frame, v, 0)
		}) {
			if wanted(fn.Results[0].Type) {
				return &world.Step{Frame: c.Step.Frame, Ref: ret}
			}
			return nil
		}
	}
	return nil
}

// admitsFailure reports whether a return tells its caller, by an error or a false, that nothing was found.
func admitsFailure(fn *ir.Func, ret ir.Ref, outcome *ir.Outcome) bool {
	value := fn.Ops[ret].Args[0]
	for i, result := range fn.Results[1:] {
		truth := outcome.TruthAt(fn.Ops[ret].Args[i+1], ret)
		failure := fn.Ops[ret].Args[i+1]
		// A helper's own error, returned beside what it built, is nil whenever that succeeds.
		passedOn := failure != ir.None && fn.Ops[failure].Kind == ir.Extract && value != ir.None &&
			fn.Ops[value].Kind == ir.Extract && fn.Ops[value].Args[0] == fn.Ops[failure].Args[0]
		if result.Class == ir.Error && (truth == ir.NonZero || truth == ir.Unknown && !passedOn) || result.Class == ir.Bool && truth != ir.NonZero {
			return true
		}
	}
	return false
}

// carriesFailure reports whether the value is made from the error, as a status that says "not ready, because" is.
func carriesFailure(c *Consequence, value ir.Ref) bool {
	fn := c.Step.Func()
	failure, carries := fn.Result(c.Step.Ref, c.Answer.Result), false
	fn.Sources([]ir.Ref{value}, func(ref ir.Ref) bool {
		carries = carries || ref == failure
		return true
	})
	return carries
}

// asksServer reports whether the API server is asked between the failure and the return.
func asksServer(c *Consequence, ret ir.Ref) bool {
	fn := c.Step.Func()
	for i := range fn.Ops {
		if ref := ir.Ref(i); isAPICall(&fn.Ops[i]) && c.Outcome.Reaches(ref) && fn.Precedes(ref, ret) {
			return true
		}
	}
	return false
}

func isAPICall(op *ir.Op) bool {
	return op.Kind == ir.Call && (op.Role == known.APIRead || op.Role == known.APICreate || op.Role == known.APIWrite)
}

// maxBuilders bounds the helpers between a made-up return and the literal that it is built from.
const maxBuilders = 4

func isBuilt(frame *world.Frame, value ir.Ref, depth int) bool {
	fn := frame.Func
	switch op := &fn.Ops[value]; op.Kind {
	case ir.Alloc:
		return true
	case ir.Const:
		// A nil pointer says "not found". An empty list, a zero struct or a literal passes for an answer.
		return op.Class != ir.Pointer && op.Class != ir.Interface && op.Class != ir.Map &&
			(op.Class != ir.Slice || len(fn.Results) > 1)
	case ir.Load, ir.Box:
		return op.Args[0] != ir.None && fn.Ops[op.Args[0]].Kind == ir.Alloc && fn.Ops[op.Args[0]].Name == ""
	case ir.Call, ir.Extract:
		return depth < maxBuilders && frame.Callees(value).Any(func(call *world.Step) bool { return builds(call.Callee, depth+1) })
	}
	return false
}

// builds reports whether a function returns something that it has built without asking a server or a cache.
func builds(frame *world.Frame, depth int) bool {
	fn := frame.Func
	if len(fn.Results) == 0 || frame.Steps.Any(world.Is(world.Get, world.List)) ||
		slices.ContainsFunc(fn.Ops, func(op ir.Op) bool { return isAPICall(&op) }) {
		return false
	}
	return slices.ContainsFunc(fn.Returns(), func(ret ir.Ref) bool {
		return slices.ContainsFunc(fn.Values(fn.Ops[ret].Args[0]), func(v ir.Ref) bool {
			return fn.Ops[v].Kind != ir.Const && isBuilt(frame, v, depth)
		})
	})
}
