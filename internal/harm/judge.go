package harm

import (
	"slices"

	"github.com/startuplint/startuplint/internal/flow"
	"github.com/startuplint/startuplint/internal/ir"
	"github.com/startuplint/startuplint/internal/known"
	"github.com/startuplint/startuplint/internal/world"
)

// An inquiry is one early answer with all that it changes.
type inquiry struct {
	tracer  *flow.Tracer
	read    *world.Path
	turn    turn
	trace   *flow.Trace
	effects effects
	// redone reports whether the arrival of the true answer makes the program repeat an effect.
	redone func(effect) bool
}

func inquire(tracer *flow.Tracer, read *world.Path, results []flow.Value) *inquiry {
	return inquiryInto(tracer, read, tracer.Trace(read, results))
}

func inquiryInto(tracer *flow.Tracer, read *world.Path, trace *flow.Trace) *inquiry {
	return &inquiry{
		tracer: tracer, read: read, turn: turnOf(read), trace: trace, effects: effectsOf(trace),
		redone: func(effect) bool { return false },
	}
}

// A rule looks for one kind of end.
type rule func(*inquiry) (Harm, bool)

// judge returns the end that the first rule to apply finds.
func (q *inquiry) judge(rules ...rule) Harm {
	for _, applies := range rules {
		if harm, ok := applies(q); ok {
			return harm
		}
	}
	return Harm{Level: Heals, Does: "act on an incomplete answer", At: q.read.Step}
}

// maxDamageDepth bounds the calls between one that the answer brings about and the damage. Any large piece of work
// deletes or writes something somewhere, mostly for other reasons.
const maxDamageDepth = 3

func lasts(e effect) (Harm, bool) {
	harm := Harm{Level: Lasts, Does: e.phrase(), At: e.step(), Crashes: e.act == panics}
	if e.depth() > maxDamageDepth {
		return harm.AtMost(Heals), true
	}
	return harm, true
}

// crashes finds a panic or an exit.
func crashes(q *inquiry) (Harm, bool) {
	crash, ok := q.effects.find(func(e effect) bool {
		return e.act == panics && q.returnsTo(e) <= maxNilReturns || e.act == exits && e.How == flow.Provoked && e.isCertain() && q.isMeant(e)
	})
	if !ok {
		return Harm{}, false
	}
	return lasts(crash)
}

// isMeant reports whether an exit answers the failure itself. One in a helper that is given mere data guards against
// something else, such as a wrong type.
func (q *inquiry) isMeant(exit effect) bool {
	if q.read.Has(func(s *world.Step) bool { return s.Frame == exit.Step.Frame }) {
		return true
	}
	return slices.ContainsFunc(q.trace.Changes(), func(call flow.Change) bool {
		return call.Step.Op() == exit.Up.Step.Op() && (call.Complains() || call.How == flow.Provoked)
	})
}

// maxNilReturns bounds the functions that a nil is returned through before it is trusted to cause a panic. Each may have
// told its caller in a way that the trace does not follow.
const maxNilReturns = 2

// returnsTo counts the functions that return between the read and an effect.
func (q *inquiry) returnsTo(e effect) (count int) {
	for at := q.read; at != nil && !e.at.Has(func(s *world.Step) bool { return s.Frame == at.Step.Frame }); at = at.Up {
		count++
	}
	return count
}

// destroys finds a deletion.
func destroys(q *inquiry) (Harm, bool) {
	deletion, ok := q.effects.find(func(e effect) bool { return e.deletesEarly() && !e.tidiesUp() })
	if !ok {
		return Harm{}, false
	}
	return lasts(deletion)
}

// minRetries is the fewest retries that outlast a slow list. A work queue's usual back-off spends ten in five seconds.
const minRetries = 11

// retries finds that the work is queued again.
func retries(q *inquiry) (Harm, bool) {
	again, ok := q.effects.find(func(e effect) bool {
		return e.How == flow.Provoked && q.requeues(e)
	})
	if !ok {
		return Harm{}, false
	}
	// Past the limit, the item may be queued in some other way.
	isLast := !q.effects.has(func(e effect) bool {
		return e.How == flow.Provoked && q.requeues(e) && e.step().Frame == again.step().Frame && e.step().Ref != again.step().Ref
	})
	if limit, bounded := retryLimit(again.step()); bounded && isLast && limit < minRetries && !q.redone(again) {
		return Harm{Level: Lasts, Does: "use up its retries and drop the item", At: again.step()}, true
	}
	return Harm{Level: Heals, Does: "fail until it is retried", At: again.step()}, true
}

func (q *inquiry) requeues(e effect) bool {
	return e.act == enqueues && q.turn.occasion == item && q.isOwnQueue(e.object)
}

func (q *inquiry) isOwnQueue(queue *world.Object) bool {
	return queue == q.turn.queue || queue == nil || q.turn.queue == nil
}

// retryLimit returns the constant with which the count of an item's attempts is compared before it is queued again.
func retryLimit(enqueue *world.Step) (int64, bool) {
	fn := enqueue.Func()
	for _, cond := range fn.Conditions(enqueue.Ref) {
		args := slices.DeleteFunc(slices.Clone(fn.Ops[cond].Args), func(arg ir.Ref) bool { return arg == ir.None })
		counts := slices.ContainsFunc(args, func(arg ir.Ref) bool { return countsAttempts(fn, arg) })
		limit := slices.IndexFunc(args, func(arg ir.Ref) bool { return fn.Ops[arg].Kind == ir.Const })
		if counts && limit >= 0 {
			return fn.Ops[args[limit]].Number, true
		}
	}
	return 0, false
}

// countsAttempts reports whether a value is the queue's own count, or a field that is named as one.
func countsAttempts(fn *ir.Func, value ir.Ref) bool {
	op := &fn.Ops[value]
	return op.Role == known.Attempts || op.Class == ir.Number && op.Kind == ir.Load && known.SaysAttempts(ir.ShortName(fn.NameOf(value)))
}

// refuses finds that a request is turned down with a status or an error that says "not now".
func refuses(q *inquiry) (Harm, bool) {
	refusal, ok := q.effects.find(func(e effect) bool {
		return e.How == flow.Provoked && (hasRefusal(e.Step) || e.passesOnRefusal()) && !q.followsDamage(e)
	})
	if ok && q.turn.occasion == request {
		return Harm{Level: Heals, Does: "refuse a request", At: refusal.step()}, true
	}
	return Harm{}, false
}

// followsDamage reports whether a reply only tells how a write has gone that the early answer has brought about.
func (q *inquiry) followsDamage(reply effect) bool {
	return q.effects.has(func(e effect) bool {
		return e.isProvokedWrite() && e.Step.Frame == reply.Step.Frame && hangsOn(reply.Step, e.Step)
	})
}

// passesOnRefusal reports whether a reply passes the error on, with a status from a helper that can choose a refusal.
func (e effect) passesOnRefusal() bool {
	isRefusal := func(op ir.Op) bool { return op.Kind == ir.Const && op.Class == ir.Number && known.IsRefusal(op.Number) }
	isNotFound := func(op ir.Op) bool { return op.Formula == known.Absent }
	return e.impact == known.Responds && e.Complains() && flow.Behind(e.Step.Frame, e.Step.Op().Args).Of(world.Call).Any(func(call *world.Step) bool {
		fn := call.Callee.Func
		return call.Op().Class == ir.Number && slices.ContainsFunc(fn.Ops, isRefusal) && !slices.ContainsFunc(fn.Ops, isNotFound)
	})
}

// hasRefusal reports whether a call is given an HTTP status that tells the client to try again.
func hasRefusal(call *world.Step) bool {
	fn := call.Func()
	return slices.ContainsFunc(call.Op().Args, func(arg ir.Ref) bool {
		return arg != ir.None && fn.Ops[arg].Kind == ir.Const && fn.Ops[arg].Class == ir.Number && known.IsRefusal(fn.Ops[arg].Number)
	})
}

// outcome returns what the turn's outermost function returns, if the answer bears on that.
func (q *inquiry) outcome() (flow.Return, bool) {
	for _, ret := range slices.Backward(q.trace.Returns) {
		if ret.Step.Frame == q.turn.frame || ret.Up != nil && ret.Up.Step.Outside() {
			return ret, true
		}
	}
	return flow.Return{}, false
}

// fails finds that the error goes to a caller who knows that the work has not been done.
func fails(q *inquiry) (Harm, bool) {
	if ret, ok := q.outcome(); ok && ret.Fails() && q.turn.occasion != once {
		return Harm{Level: Heals, Does: "fail", At: ret.Step}, true
	}
	return Harm{}, false
}

// writes finds a change outside the process that the true answer would not have led to.
func writes(q *inquiry) (Harm, bool) {
	write, ok := q.effects.find(func(e effect) bool {
		return e.act == reaches && (e.runsEarly() || topsUp(e)) && !e.Complains() && e.impact != known.Responds &&
			!isRefused(e) && !e.tidiesUp()
	})
	if !ok {
		return Harm{}, false
	}
	if q.turn.occasion == request && write.impact == known.Sends {
		write.impact = known.Responds
	}
	return lasts(write)
}

// topsUp reports whether the answer decides how many objects are created, each under a new name.
func topsUp(e effect) bool {
	return e.impact == known.Creates && e.How == flow.Swayed && generatesName(e)
}

// isRefused reports whether the effect creates again what was looked for, so that the server turns it down.
func isRefused(e effect) bool {
	return e.impact == known.Creates && e.How == flow.Provoked && !generatesName(e)
}

// generatesName reports whether the code that leads to a creation lets the server choose the object's name.
func generatesName(e effect) bool {
	for at := e.at; at != e.Path.Up; at = at.Up {
		if namesAnew(at.Step) {
			return true
		}
	}
	return false
}

// namesAnew reports whether a step's function, or one that this has called before it, makes up a new name.
func namesAnew(step *world.Step) bool {
	sets := func(fn *ir.Func) bool {
		return slices.ContainsFunc(fn.Ops, func(op ir.Op) bool {
			return op.Kind == ir.Field && op.Name == known.GeneratedNameField || op.Kind == ir.Call && known.IsRandom(op.Name)
		})
	}
	return sets(step.Func()) || step.Frame.Of(world.Call).Any(func(s *world.Step) bool { return s.Precedes(step) && sets(s.Callee.Func) })
}

// turnedDown returns the results of creating an object that exists.
func turnedDown(creation *world.Step) []flow.Value {
	return append(make([]flow.Value, max(0, creation.Op().Number-1)), flow.Failing)
}

// createsAgain follows the error with which the server turns down an object that exists.
func createsAgain(q *inquiry) (Harm, bool) {
	creation, ok := q.effects.find(isRefused)
	if !ok {
		return Harm{}, false
	}
	if crash, ok := crashes(inquire(q.tracer, creation.at, turnedDown(creation.step()))); ok {
		return crash, true
	}
	return Harm{Level: Heals, Does: "try to create " + creation.resource() + " that exists", At: creation.step()}, true
}

// answers finds a reply that passes for a true one.
func answers(q *inquiry) (Harm, bool) {
	if q.turn.occasion != request || q.delegates() {
		return Harm{}, false
	}
	reply, ok := q.effects.find(func(e effect) bool {
		// That the true answer could have led to a complaint does not make the early one wrong.
		isFault := e.How == flow.Skipped && answersWith(e, known.IsBadRequest)
		return (e.impact == known.Responds || e.impact == known.Sends) && !isFault
	})
	if ok {
		return Harm{Level: Lasts, Does: "serve a wrong answer", At: reply.step()}, true
	}
	if ret, ok := q.outcome(); ok && slices.ContainsFunc(ret.Results, flow.Value.Misleads) {
		return Harm{Level: Lasts, Does: "serve a wrong answer", At: ret.Step}, true
	}
	if edit := q.editOfRequest(); edit != nil {
		return Harm{Level: Lasts, Does: "serve a wrong answer", At: edit}, true
	}
	return admits(q)
}

// editOfRequest returns a changed store into the object that a handler is given, where that is its only answer. It may
// return nil.
func (q *inquiry) editOfRequest() *world.Step {
	fn := q.turn.frame.Func
	if len(fn.Results) != 1 || fn.Results[0].Class != ir.Error || fn.Receiver == "" {
		return nil
	}
	for _, change := range q.trace.Changes() {
		if op := change.Step.Op(); change.Step.Frame == q.turn.frame && op.Kind == ir.Store && !change.Complains() {
			if holder := flow.HolderOf(fn, op.Args[0]); holder != ir.None && fn.Ops[holder].Kind == ir.Param && fn.Ops[holder].Number > 0 {
				return change.Step
			}
		}
	}
	return nil
}

const letsThrough = "let through a request that it should refuse"

// admits finds a check that has no objection to a request, only because it has not seen what it would object to.
func admits(q *inquiry) (Harm, bool) {
	objection := q.trace.Waived
	if objection == nil || !isCheck(objection.Step.Func()) {
		return Harm{}, false
	}
	for at := objection; at.Step.Frame != q.turn.frame; at = at.Up {
		if at.Up == nil || at.Up.Step.Outside() || flow.ConsequenceOf(at.Up.Step, flow.Failure(at.Up.Step)).Ignored() {
			return Harm{}, false
		}
	}
	return Harm{Level: Lasts, Does: letsThrough, At: objection.Step}, true
}

// isCheck reports whether a function gives nothing but an error, and perhaps warnings.
func isCheck(fn *ir.Func) bool {
	return len(fn.Results) == 1 || len(fn.Results) == 2 && fn.Results[0].Type == known.WarningsType
}

// delegates reports whether the early run leaves the request to the next handler, as a cache in front of a proxy does.
// Middleware that lets through what it would have turned down is not of that kind.
func (q *inquiry) delegates() bool {
	handsOn := slices.ContainsFunc(q.trace.Changes(), func(c flow.Change) bool { return c.How == flow.Provoked && known.Delegates(c.Step.Op().Name) })
	return handsOn && !q.effects.has(func(e effect) bool { return e.How == flow.Skipped && answersWith(e, known.IsDenial) })
}

// drops finds work that is left out of a turn which does not come again.
func drops(q *inquiry) (Harm, bool) {
	if q.turn.occasion != once && q.turn.occasion != item && q.turn.occasion != event {
		return Harm{}, false
	}
	lost, ok := q.effects.find(func(e effect) bool { return q.isLost(e) && !q.redone(e) })
	if !ok || q.filesError() {
		return Harm{}, false
	}
	does := map[occasion]string{once: "skip work for good", item: "drop an item for good", event: "drop an event for good"}
	return Harm{Level: Lasts, Does: does[q.turn.occasion], At: lost.step()}, true
}

// filesError reports whether the error is put into a result object, from where the trace cannot follow it to a retry.
func (q *inquiry) filesError() bool {
	return slices.ContainsFunc(q.trace.Changes(), func(c flow.Change) bool {
		op := c.Step.Op()
		return op.Kind == ir.Store && op.Class == ir.Error && !op.Has(ir.Initial) && c.Complains() &&
			op.Args[0] != ir.None && c.Step.Func().Ops[op.Args[0]].Kind == ir.Field
	})
}

// isLost reports whether an effect is work that the early run neither does nor hands on.
func (q *inquiry) isLost(e effect) bool {
	if e.How != flow.Skipped || e.act != reaches && e.act != enqueues || e.recovers() || e.onlyNudges() {
		return false
	}
	if q.requeues(e) {
		return false // the retry of work that has failed
	}
	return !q.effects.has(func(other effect) bool {
		return other.How == flow.Provoked && (other.act == enqueues || other.step().Op() == e.step().Op()) ||
			other.How == flow.Swayed && q.requeues(other) && !flow.FollowsFailure(other.Step)
	})
}
