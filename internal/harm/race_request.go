package harm

import (
	"slices"

	"github.com/startuplint/startuplint/internal/flow"
	"github.com/startuplint/startuplint/internal/ir"
	"github.com/startuplint/startuplint/internal/known"
	"github.com/startuplint/startuplint/internal/world"
)

// turnsAway finds that a request gets an error because a value is nil. Only "not found" passes for an answer.
func turnsAway(q *inquiry) (Harm, bool) {
	if q.read.Step.LooksUp() || !q.effects.has(func(e effect) bool {
		return e.How == flow.Provoked && answersWith(e, known.IsErrorStatus) && !q.followsDamage(e)
	}) {
		return Harm{}, false
	}
	return none("the reader says that it is not ready", q)
}

// answersWith reports whether the effect answers with one of some HTTP statuses.
func answersWith(e effect, among func(status int64) bool) bool {
	fn := e.Step.Func()
	return e.impact == known.Responds && slices.ContainsFunc(e.Step.Op().Args, func(arg ir.Ref) bool {
		return arg != ir.None && fn.Ops[arg].Kind == ir.Const && fn.Ops[arg].Class == ir.Number && among(fn.Ops[arg].Number)
	})
}

// serves finds a reply that passes for a true one. A status that the next check corrects does damage only where
// traffic is sent by it.
func (r race) serves(q *inquiry) (Harm, bool) {
	if q.turn.occasion != request {
		return Harm{}, false
	}
	if q.delegates() {
		return none("the request goes on to the next handler", q)
	}
	if end, ok := destroys(q); ok {
		return reported(end), true
	}
	if write, ok := q.effects.find(effect.isProvokedWrite); ok && r.IsFlag() {
		end, _ := lasts(write)
		return reported(end), true
	}
	refusal, waives := q.effects.find(func(e effect) bool { return e.How == flow.Skipped && answersWith(e, known.IsDenial) })
	end, answered := answers(q)
	ret, returns := q.outcome()
	switch {
	case r.IsProbed() && r.isOptimistic() && (answered || returns):
		return reported(Harm{Level: Lasts, Does: "say ready before the first check", At: cmpStep(end.At, ret.Path)}), true
	case !answered || r.IsProbed():
		return none("no answer hangs on it", q)
	case r.IsFlag() && r.Trusts == nil:
		return reported(Harm{Level: Heals, Does: "serve a status that nothing has checked", At: end.At}), true
	case waives && !r.Read.Step.LooksUp():
		return reported(Harm{Level: Lasts, Does: letsThrough, At: refusal.step()}), true
	case r.IsForStatusPage(), r.HoldsListener():
		return reported(end.AtMost(Heals)), true
	case r.IsCollection(), r.IsSetOnce() && q.showsIt():
		return reported(end), true
	}
	return reported(end.AtMost(Heals)), true
}

func cmpStep(step *world.Step, path *world.Path) *world.Step {
	if step == nil && path != nil {
		return path.Step
	}
	return step
}

// isOptimistic reports whether the first value says that all is well.
func (r race) isOptimistic() bool {
	if r.Class == ir.Error {
		return r.First == ir.IsZero
	}
	return r.IsFlag()
}

// showsIt reports whether a reply is made from the value.
func (q *inquiry) showsIt() bool {
	ret, ok := q.outcome()
	return ok && slices.ContainsFunc(ret.Results, flow.Value.Misleads) || q.effects.has(func(e effect) bool { return e.act == reaches && e.runsEarly() })
}
