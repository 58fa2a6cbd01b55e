package harm

import (
	"slices"

	"github.com/startuplint/startuplint/internal/flow"
	"github.com/startuplint/startuplint/internal/ir"
	"github.com/startuplint/startuplint/internal/known"
	"github.com/startuplint/startuplint/internal/world"
)

// OfValue returns the harm of a read that sees a variable's zero value.
func OfValue(read *world.Path) Harm {
	q := inquire(new(flow.Archive).Tracer(), read, flow.Unset(read.Step, ir.IsZero))
	return q.judge(crashes, hangs, destroys, denies, admitted(retries), admitted(refuses), admitted(fails), writes, answers, createsAgain,
		drops, skipsOnce, keeps, skipsTurn)
}

// admitted makes no finding of an end that heals. A reader that owns up to a value which is not there expects that.
func admitted(find rule) rule {
	return func(q *inquiry) (Harm, bool) {
		harm, ok := find(q)
		if ok && harm.Level == Heals {
			harm.Level, harm.Does = None, "the reader says that it is not ready"
		}
		return harm, ok
	}
}

// denies finds a validating webhook that turns an object down for what a list or a table lacks. Its error is a verdict, and
// is not retried.
func denies(q *inquiry) (Harm, bool) {
	ret, ok := q.outcome()
	class := q.read.Step.Op().Class
	if !ok || !ret.Fails() || class != ir.Slice && class != ir.Map || q.asksIfUnset() {
		return Harm{}, false
	}
	fn := ret.Step.Func()
	return reported(Harm{Level: Lasts, Does: "refuse a valid object", At: ret.Step}), fn.Results[0].Type == known.WarningsType
}

// hangs finds that the early run leaves out a call, and then waits for what that would have ended.
func hangs(q *inquiry) (Harm, bool) {
	for _, change := range q.trace.Changes() {
		stop := change.Step
		if change.How != flow.Skipped || !stopsSomething(stop.Op()) {
			continue
		}
		for _, wait := range stop.Frame.Of(world.Await).Where(stop.Precedes) {
			skipped := slices.ContainsFunc(q.trace.Changes(), func(c flow.Change) bool { return c.Step.Op() == wait.Op() })
			if !skipped && !wait.Op().Has(ir.Selected) && !stop.Func().Dominates(stop.Ref, wait.Ref) {
				return Harm{Level: Lasts, Does: "hang", At: wait, Crashes: true}, true
			}
		}
	}
	return Harm{}, false
}

// stopsSomething reports whether an operation closes a channel, or calls a cancel function or a method such as Stop.
func stopsSomething(op *ir.Op) bool {
	if op.Kind != ir.Call || op.Has(ir.Go) {
		return op.Kind == ir.Close
	}
	return op.Name == "" && op.Number == 0 || known.SaysStop(ir.ShortName(op.Name))
}

// skipsOnce finds a test for nil that silently leaves out work which nothing asks for again.
func skipsOnce(q *inquiry) (Harm, bool) {
	if q.turn.repeats() || len(q.trace.Returns) > 0 {
		return Harm{}, false
	}
	for _, change := range q.trace.Changes() {
		if op := change.Step.Op(); change.How == flow.Skipped && change.Step.Frame == q.read.Step.Frame && isWork(change.Step) && !stopsSomething(op) {
			return Harm{Level: Lasts, Does: "skip work for good", At: change.Step}, true
		}
	}
	return Harm{}, false
}

func isWork(step *world.Step) bool {
	return step.Siblings().Any(world.Is(world.Call, world.Launch, world.Unseen, world.Publish, world.Enqueue, world.Signal))
}

// skipsTurn finds that the value only keeps work from running, and is passed to nothing but a log.
func skipsTurn(q *inquiry) (Harm, bool) {
	if ret, ok := q.outcome(); ok && slices.ContainsFunc(ret.Results, flow.Value.Misleads) {
		return Harm{}, false
	}
	if q.effects.has(func(e effect) bool { return e.runsEarly() && (e.act != prints || e.Misleads()) }) {
		return Harm{}, false
	}
	return Harm{Level: None, Does: "the reader only skips its turn", At: q.read.Step}, true
}
