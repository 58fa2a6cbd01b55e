package flow

import (
	"slices"

	"github.com/startuplint/startuplint/internal/ir"
	"github.com/startuplint/startuplint/internal/known"
)

// results returns the value of each result of the frame.
func (c *contrast) results() []Value {
	early, late := c.returns(c.early), c.returns(c.late)
	chosen := slices.ContainsFunc(slices.Concat(early, late), func(ret ir.Ref) bool {
		_, controlled := c.control(ret)
		return controlled
	})
	results := make([]Value, len(c.fn.Results))
	for i, result := range c.fn.Results {
		if len(early) > 0 {
			results[i] = choice(result.Class, c.returned(early, i), c.returned(late, i), chosen && c.varies(slices.Concat(early, late), i))
		}
	}
	return results
}

// returns lists the returns of a run. Those that pass on some other failure count only if there are no others.
func (c *contrast) returns(r run) []ir.Ref {
	all := slices.DeleteFunc(c.fn.Returns(), func(ret ir.Ref) bool { return !r.blocks[c.fn.Ops[ret].Block] })
	if own := slices.DeleteFunc(slices.Clone(all), c.failsAnyway); len(own) > 0 {
		return own
	}
	return all
}

func (c *contrast) failsAnyway(ret ir.Ref) bool {
	args := c.fn.Ops[ret].Args
	if len(args) == 0 || c.fn.Results[len(args)-1].Class != ir.Error {
		return false
	}
	failure := args[len(args)-1]
	if failure == ir.None || c.tainted(failure) || c.fn.TruthAt(failure, ret) != ir.NonZero {
		return false
	}
	how, controlled := c.control(ret)
	return c.followsFailure(ret) || !controlled || how != Provoked
}

// followsFailure reports whether a return comes as soon as some other call has failed, and so gives that call's error.
func (c *contrast) followsFailure(ret ir.Ref) bool {
	return slices.ContainsFunc(c.fn.Blocks[c.fn.Ops[ret].Block].Preds, func(pred int32) bool {
		cond := c.fn.Blocks[pred].Cond
		return cond != ir.None && !c.tainted(cond) && c.testsError(cond)
	})
}

func (c *contrast) testsError(cond ir.Ref) bool {
	op := &c.fn.Ops[cond]
	if op.Kind != ir.Compute || len(op.Args) != 1 || op.Args[0] == ir.None {
		return false
	}
	return c.fn.Ops[op.Args[0]].Class == ir.Error && op.Formula != known.Mixed
}

func (c *contrast) returned(returns []ir.Ref, result int) []Value {
	values := make([]Value, len(returns))
	for i, ret := range returns {
		ref := c.fn.Ops[ret].Args[result]
		if values[i] = c.value(ref); !values[i].Differs && values[i].Early == ir.Unknown {
			if values[i].Early = c.fn.TruthAt(ref, ret); c.makesError(ret, result) {
				values[i].Early = ir.NonZero
			}
			values[i].Late = values[i].Early
		}
	}
	return values
}

func (c *contrast) varies(returns []ir.Ref, result int) bool {
	first := c.fn.Ops[returns[0]].Args[result]
	return slices.ContainsFunc(returns, func(ret ir.Ref) bool { return c.fn.Ops[ret].Args[result] != first })
}

// makesError reports whether a result is an error that some call gives, beside a nil. No table lists every maker of errors.
func (c *contrast) makesError(ret ir.Ref, result int) bool {
	args := c.fn.Ops[ret].Args
	if result == 0 || c.fn.Results[result].Class != ir.Error || args[result] == ir.None || c.fn.Truth(args[0]) != ir.IsZero {
		return false
	}
	call := &c.fn.Ops[args[result]]
	return call.Kind == ir.Call && call.Block == c.fn.Ops[ret].Block && !c.doesWork(call)
}

// doesWork reports whether a call can succeed, as the one in "return Result{}, client.Update(ctx, object)" can.
func (c *contrast) doesWork(call *ir.Op) bool {
	isContext := func(arg ir.Ref) bool { return arg != ir.None && c.fn.Ops[arg].Class == ir.Context }
	if call.Role != known.Unknown || slices.ContainsFunc(call.Args, isContext) {
		return true
	}
	callee := c.frame.World.Program.Func(call.Name)
	return callee != nil && slices.ContainsFunc(callee.Returns(), func(ret ir.Ref) bool {
		return callee.Truth(callee.Ops[ret].Args[0]) == ir.IsZero
	})
}

// waived returns a return of a new error that only the late run gets to, if the early run always returns nil.
func (c *contrast) waived() ir.Ref {
	last := len(c.fn.Results) - 1
	if last < 0 || c.fn.Results[last].Class != ir.Error {
		return ir.None
	}
	gives := func(ret ir.Ref) ir.Truth { return c.fn.Truth(c.fn.Ops[ret].Args[last]) }
	if slices.ContainsFunc(c.returns(c.early), func(ret ir.Ref) bool { return gives(ret) != ir.IsZero }) {
		return ir.None
	}
	for _, ret := range c.fn.Returns() {
		if c.late.blocks[c.fn.Ops[ret].Block] && gives(ret) == ir.NonZero && !c.followsFailure(ret) {
			return ret
		}
	}
	return ir.None
}
