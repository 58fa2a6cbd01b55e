package harm

import (
	"slices"

	"github.com/startuplint/startuplint/internal/flow"
	"github.com/startuplint/startuplint/internal/ir"
	"github.com/startuplint/startuplint/internal/world"
)

// handsOn follows what only the early run sends on a channel, or sends with wrong data, to the goroutine that receives it.
func handsOn(q *inquiry) (Harm, bool) {
	for _, e := range q.effects {
		if e.act != enqueues || e.object == nil || e.step().Op().Kind != ir.Send || !e.isDirect() || !e.runsEarly() && !e.Complains() {
			continue
		}
		for _, receive := range e.object.Steps.Of(world.Await) {
			if end, ok := ofReceived(q.tracer, receive, e.Complains()); ok {
				return end, true
			}
		}
	}
	return Harm{}, false
}

// maxReceiverDepth bounds the functions from a receive down to the damage. A large worker checks what it is sent.
const maxReceiverDepth = 2

// ofReceived returns the damage that a function does with a wrong value or an error that it receives.
func ofReceived(tracer *flow.Tracer, receive *world.Step, isError bool) (Harm, bool) {
	if receive.Outside() || receive.Op().Kind != ir.Receive {
		return Harm{}, false
	}
	if fn := receive.Func(); isError {
		exit := slices.IndexFunc(fn.Ops, func(op ir.Op) bool { return op.Kind == ir.Halt && op.Block == receive.Op().Block })
		return Harm{Level: Lasts, Does: "end the process", At: &world.Step{Frame: receive.Frame, Ref: ir.Ref(exit)}}, exit > int(receive.Ref)
	}
	q := inquire(tracer, &world.Path{Step: receive, Scope: receive.Frame}, []flow.Value{{Differs: true, Early: ir.NonZero, Late: ir.NonZero}})
	q.effects = q.effects.where(func(e effect) bool { return e.How == flow.Fed && len(e.Steps()) <= maxReceiverDepth })
	end := q.judge(destroys, writes)
	return end, end.Level == Lasts
}
