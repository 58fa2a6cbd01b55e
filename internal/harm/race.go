package harm

import (
	"slices"

	"github.com/startuplint/startuplint/internal/flow"
	"github.com/startuplint/startuplint/internal/ir"
	"github.com/startuplint/startuplint/internal/known"
	"github.com/startuplint/startuplint/internal/states"
	"github.com/startuplint/startuplint/internal/world"
)

// A race is a read that comes before a variable's first write.
type race struct{ *states.Race }

// OfRace returns the harm of a read that wins against the first write.
func OfRace(lost *states.Race) Harm {
	r := race{lost}
	if r.IsSimplyTrue() {
		return Harm{Level: None, Does: isTrue}
	}
	q := inquiryInto(&flow.Tracer{}, r.Read, r.Trace())
	end := q.judge(r.crashes, hangs, r.isTrue, admitted(retries), admitted(refuses), admitted(fails), turnsAway,
		r.serves, r.reports, r.skips, r.takesZero, expects)
	if r.isUnlikely() {
		return end.AtMost(Heals)
	}
	return end
}

// isUnlikely reports whether the bad order takes a start that is slower than a timer, or callers that are out of sight
// and make no use of what they cannot know.
func (r race) isUnlikely() bool {
	if r.IsAcross() {
		return r.WriterLaunch() == nil && r.Trusts == nil
	}
	return r.IsDelayed() && r.Sleep() == nil
}

func none(why string, q *inquiry) (Harm, bool) {
	return Harm{Level: None, Does: why, At: q.read.Step}, true
}

func (r race) crashes(q *inquiry) (Harm, bool) {
	crash, ok := crashes(q)
	switch {
	case !ok, r.First != ir.IsZero, !crash.Crashes && !r.Claims():
		return Harm{}, false
	case r.Read.Step.LooksUp() && !r.Claims():
		return Harm{}, false
	case r.IsAssignedLater() && r.IsDelayed() && !r.IsWriterSlow():
		return none("the launcher's next lines win against the reader's timer", q)
	}
	crash.Crashes = true
	return crash, true
}

const isTrue = "the first value is true at that time"

func (r race) isTrue(q *inquiry) (Harm, bool) {
	if r.Claims() {
		return Harm{}, false
	}
	return none(isTrue, q)
}

func expects(q *inquiry) (Harm, bool) { return none("nothing lasting is done with the first value", q) }

// turnsAway finds that a request gets an error because a value is nil. Only "not found" passes for an answer.
func turnsAway(q *inquiry) (Harm, bool) {
	if q.read.Step.LooksUp() || !q.effects.has(func(e effect) bool { return e.How == flow.Provoked && turnsDown(e) }) {
		return Harm{}, false
	}
	return none("the reader says that it is not ready", q)
}

// turnsDown reports whether the effect answers with an HTTP status that says that the request has not been served.
func turnsDown(e effect) bool {
	fn := e.Step.Func()
	return slices.ContainsFunc(e.Step.Op().Args, func(arg ir.Ref) bool {
		return arg != ir.None && fn.Ops[arg].Kind == ir.Const && fn.Ops[arg].Class == ir.Number && known.IsErrorStatus(fn.Ops[arg].Number)
	}) && e.impact == known.Responds
}

// serves finds a reply that passes for a true one. A status that the next check corrects does damage only where
// traffic is sent by it.
func (r race) serves(q *inquiry) (Harm, bool) {
	if q.turn.occasion != request {
		return Harm{}, false
	}
	if end, ok := destroys(q); ok {
		return reported(end), true
	}
	refusal, admits := q.effects.find(func(e effect) bool { return e.How == flow.Skipped && turnsDown(e) })
	end, answered := answers(q)
	ret, returns := q.outcome()
	switch {
	case r.IsProbed() && r.isOptimistic() && (answered || returns):
		return reported(Harm{Level: Lasts, Does: "say ready before the first check", At: cmpStep(end.At, ret.Path)}), true
	case !answered || r.IsProbed():
		return none("no answer hangs on it", q)
	case r.IsFlag() && r.Trusts == nil:
		return reported(Harm{Level: Heals, Does: "serve a status that nothing has checked", At: end.At}), true
	case admits && !r.Read.Step.LooksUp():
		return reported(Harm{Level: Lasts, Does: "let through a request that it should refuse", At: refusal.step()}), true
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

func reported(end Harm) Harm {
	end.Reports = true
	return end
}

// reports finds that a goroutine which runs on its own schedule acts outside the component on the first value.
func (r race) reports(q *inquiry) (Harm, bool) {
	isAsked := r.Read.Has((*world.Step).IsOnDemand) && r.Trusts == nil
	if isAsked || r.Read.Step.LooksUp() || r.IsOnTheWayDown() || r.Class == ir.Error && r.First == ir.IsZero {
		return Harm{}, false
	}
	for _, find := range []rule{destroys, r.publishes, writes, r.blames, r.provides} {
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
	for _, change := range q.trace.Changes {
		if change.Step.Op() == at.Op() {
			return q.turn.occasion == tick && slices.ContainsFunc(q.trace.Changes, func(outer flow.Change) bool {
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
	for _, change := range q.trace.Changes {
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

// skips finds a test for nil that leaves out work which nothing asks for again.
func (r race) skips(q *inquiry) (Harm, bool) {
	if !r.IsNillable() || !r.IsSetOnce() || r.Read.Step.LooksUp() || r.Empty {
		return Harm{}, false
	}
	if r.IsOnTheWayDown() {
		return r.leavesRunning(q)
	}
	end, ok := skipsOnce(q)
	if !ok || r.IsAcross() || r.IsDelayed() && !r.IsWriterSlow() {
		return Harm{}, false
	}
	if q.turn.occasion == event {
		end.Does = "drop an event for good"
	} else if !r.IsAssignedLater() {
		end.Level = Heals
	}
	return end, true
}

// leavesRunning finds that a Stop skips what its goroutine has yet to assign, which then runs on.
func (r race) leavesRunning(q *inquiry) (Harm, bool) {
	for _, change := range q.trace.Changes {
		if change.How == flow.Skipped && stopsSomething(change.Step.Op()) && r.WriterLaunch() != nil {
			return Harm{Level: Heals, Does: "stop nothing", At: change.Step}, true
		}
	}
	return Harm{}, false
}

// takesZero finds a value that is set once, and that the reader takes for good without a test.
func (r race) takesZero(q *inquiry) (Harm, bool) {
	// A reader that sleeps, or waits for an announcement, has said that it needs the value.
	needs := r.Trusts != nil || r.Sleep() != nil
	if !needs && (!r.IsSetOnce() || r.IsFlag() || r.Read.Step.LooksUp() || q.turn.repeats() || r.Read.Has((*world.Step).IsOnDemand)) {
		return Harm{}, false
	}
	at, used := q.takes()
	if !used || r.First != ir.IsZero || !r.IsCollection() && q.tests() {
		return Harm{}, false
	}
	isSure := needs || r.IsAssignedLater() || !r.IsAcross() && !r.IsReaderSlow()
	end := Harm{Level: Lasts, Does: "work with a zero value", At: at}
	if !isSure {
		end.Level = Heals
	}
	return end, true
}

// takes returns where the value is handed to a call or a channel, or returned to unseen code.
func (q *inquiry) takes() (*world.Step, bool) {
	for _, change := range q.trace.Changes {
		kind := change.Step.Op().Kind
		if change.How == flow.Fed && !change.Followed && slices.ContainsFunc(payload(change), flow.Value.Misleads) && (kind == ir.Call || kind == ir.Send || kind == ir.Print) {
			return change.Step, true
		}
	}
	if ret, ok := q.outcome(); ok && ret.Launch == nil && slices.ContainsFunc(ret.Results, flow.Value.Misleads) {
		return ret.Step, true
	}
	return nil, false
}

// tests reports whether the reader branches on the unset value, and so expects it.
func (q *inquiry) tests() bool {
	c := flow.ConsequenceOf(q.read.Step, flow.Answer{Truth: ir.IsZero})
	return c.Outcome != nil && c.Outcome.SkipsAny()
}
