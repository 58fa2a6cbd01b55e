package order

import (
	"github.com/startuplint/startuplint/internal/flow"
	"github.com/startuplint/startuplint/internal/ir"
	"github.com/startuplint/startuplint/internal/world"
)

// SwappedIn finds a call on a path whose target is taken from a variable that the program sets anew once the thing is
// ready. The replay cannot tell which target the variable holds at the time.
func (r *Readiness) SwappedIn(path *world.Path) (Judgement, bool) {
	for _, call := range path.Steps() {
		if !hasSeveralTargets(call) {
			continue
		}
		for _, read := range flow.Behind(call.Frame, call.Op().Args[:1]).Of(world.Read) {
			for _, write := range read.Object.Steps.Of(world.Write) {
				if read.Object != r.Variable && !write.Accumulates() && r.isEverOrdered(write) {
					reason := call.Func().ShortName() + " calls what " + read.Object.String() + " holds, which is replaced once it is ready"
					return Because(Unknown, reason, write), true
				}
			}
		}
	}
	return Judgement{}, false
}

func hasSeveralTargets(call *world.Step) bool {
	isDynamic := call.Callee != nil && !call.Outside() && call.Via == world.Direct && (call.Op().Name == "" || call.Op().Has(ir.Dynamic))
	return isDynamic && call.Siblings().Any(func(other *world.Step) bool { return other.Callee != nil && other.Callee.Func != call.Callee.Func })
}

// isEverOrdered reports whether a write, or one of the calls of the setter that makes it, comes only after the wait.
func (r *Readiness) isEverOrdered(write *world.Step) bool {
	return append(world.Steps{write}, write.Frame.Callers...).Any(func(step *world.Step) bool { return r.Of(step).Verdict == Ordered })
}
