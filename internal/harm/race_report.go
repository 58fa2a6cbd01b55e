package harm

import (
	"slices"

	"github.com/startuplint/startuplint/internal/flow"
	"github.com/startuplint/startuplint/internal/ir"
	"github.com/startuplint/startuplint/internal/known"
	"github.com/startuplint/startuplint/internal/world"
)

func reported(end Harm) Harm {
	end.Reports = true
	return end
}

// reports finds that a goroutine which runs on its own schedule acts outside the component on the first value.
func (r race) reports(q *inquiry) (Harm, bool) {
	isAsked := r.Read.Has((*world.Step).IsOnDemand) && r.Trusts == nil
	// A reader that tests for nil takes the value to be optional, and a nil error says only that nothing has failed yet.
	isOptional := r.isOptional(q) || r.Class == ir.Error && r.First == ir.IsZero
	if isAsked || isOptional || r.IsOnTheWayDown() {
		return Harm{}, false
	}
	rules := []rule{destroys, r.publishes, writes, r.blames, r.provides}
	if r.Read.Step.LooksUp() {
		rules = rules[:1] // to act on a missing entry is the usual way to fill a table
	}
	for _, find := range rules {
		if end, ok := find(q); ok {
			if r.IsRefreshed() && r.IsCollection() && q.isDetail(end.At) {
				end.Level = Heals
			}
			return reported(end), true
		}
	}
	return Harm{}, false
}

// isDetail reports whether the value is only one field of something that a function on the way to a step passes on.
func (q *inquiry) isDetail(at *world.Step) bool {
	isPart := func(v flow.Value) bool { return !v.Differs && len(v.Fields) > 0 }
	for _, change := range q.trace.Changes() {
		if change.Step.Op() == at.Op() {
			return q.turn.occasion == tick && slices.ContainsFunc(q.trace.Changes(), func(outer flow.Change) bool {
				return change.Has(func(s *world.Step) bool { return s.Op() == outer.Step.Op() }) && slices.ContainsFunc(outer.Operands, isPart)
			})
		}
	}
	return false
}

// blames finds that the first value is taken for a failure, and that this is written outside the process. An error for
// a value that is nil says truthfully that it is not there yet.
func (r race) blames(q *inquiry) (Harm, bool) {
	write, ok := q.effects.find(func(e effect) bool { return e.act == reaches && e.How == flow.Fed && e.isDirect() && e.Complains() })
	if !ok || r.IsNillable() {
		return Harm{}, false
	}
	return Harm{Level: Lasts, Does: "report a failure that has not happened", At: write.step()}, true
}

// publishes finds that the value goes to a sink behind an interface or a function value, or brings such a call about.
func (r race) publishes(q *inquiry) (Harm, bool) {
	for _, change := range q.trace.Changes() {
		if !isSink(change.Step) || change.Step.Siblings().Any(isComponent) {
			continue
		}
		if r.decides(change) || change.How != flow.Skipped && passesOn(change) {
			return Harm{Level: Lasts, Does: "publish it as a result", At: change.Step}, true
		}
	}
	return Harm{}, false
}

// maxDecisionDepth bounds the calls between a read and a call that it is taken to decide on. Farther up, such a call is
// a side effect of other work.
const maxDecisionDepth = 2

// decides reports whether the outcome of a check brings a call about.
func (r race) decides(call flow.Change) bool {
	isNear := r.Read.Steps().Distance()-call.Steps().Distance() <= maxDecisionDepth
	return call.How == flow.Provoked && isNear && !r.IsCollection() && !r.IsNillable() && !editsOwnState(call.Step)
}

// passesOn reports whether a call is given the value, and not just made on it. A callee that is followed and fills in
// what it is given speaks for itself.
func passesOn(call flow.Change) bool {
	if call.How == flow.Swayed || fillsIn(call.Step) {
		return false
	}
	return slices.ContainsFunc(payload(call), flow.Value.Tainted)
}

// payload returns an operation's operands, without a call's receiver or function value.
func payload(change flow.Change) []flow.Value {
	if op := change.Step.Op(); op.Kind == ir.Call && (op.Name == "" || op.Has(ir.Method)) && change.Operands != nil {
		return change.Operands[1:]
	}
	return change.Operands
}

func fillsIn(call *world.Step) bool {
	return call.Op().Name == "" && call.Siblings().Any(world.IsCall) && slices.ContainsFunc(call.Op().Args[1:], func(arg ir.Ref) bool {
		return arg != ir.None && (call.Func().Ops[arg].Class == ir.Pointer || call.Func().Ops[arg].Kind == ir.Alloc)
	})
}

// isSink reports whether a call goes through an interface or a function value, and is made for no result but an error.
func isSink(step *world.Step) bool {
	op, fn := step.Op(), step.Func()
	if op.Kind != ir.Call || op.Role != known.Unknown || op.Has(ir.Go|ir.Deferred) {
		return false
	}
	if step.Siblings().Any(world.Is(world.Publish)) {
		return true // the settings declare it
	}
	if op.Name == "" && (op.Args[0] == ir.None || fn.Ops[op.Args[0]].Kind == ir.Closure) || op.Name != "" && !op.Has(ir.Dynamic) {
		return false
	}
	hasResult := op.Number > 0 && !(op.Has(ir.Fallible) && (op.Number == 1 || fn.Result(step.Ref, 0) == ir.None))
	return !hasResult && !known.SaysStop(ir.ShortName(op.Name)) && !known.SaysLog(op.Name)
}

// isComponent reports whether a call through an interface leads to more of the program, not out of it.
func isComponent(call *world.Step) bool {
	return call.Callee != nil && call.Callee.Steps.Any(world.Is(world.Call, world.Launch, world.Write))
}

// editsOwnState reports whether a function value is given the address of a field to fill in.
func editsOwnState(call *world.Step) bool {
	return call.Op().Name == "" && slices.ContainsFunc(call.Op().Args[1:], func(arg ir.Ref) bool {
		return arg != ir.None && call.Func().Ops[arg].Kind == ir.Field
	})
}

// provides finds a list that is returned by a function which the launcher of both goroutines has wired into a component
// of another package. That takes it for the whole list.
func (r race) provides(q *inquiry) (Harm, bool) {
	if r.WriterLaunch() == nil || r.Write.Goroutine().Origin().Frame != r.Reader().Origin().Frame {
		return Harm{}, false
	}
	for _, ret := range q.trace.Returns {
		fn := ret.Step.Func()
		isList := len(fn.Results) == 1 && (fn.Results[0].Class == ir.Slice || fn.Results[0].Class == ir.Map)
		isWired := fn.Is(ir.Literal) && fn.Name == r.Reader().Origin().Func().Name && ret.Up != nil && ret.Up.Step.Func().Package != fn.Package
		if isList && isWired {
			return Harm{Level: Lasts, Does: "hand on an empty list", At: ret.Up.Step}, true
		}
	}
	return Harm{}, false
}
