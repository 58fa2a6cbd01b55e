package order

import (
	"slices"

	"github.com/startuplint/startuplint/internal/ir"
	"github.com/startuplint/startuplint/internal/known"
	"github.com/startuplint/startuplint/internal/world"
)

// answers gives the truth of an operation's results, by index. One that is there but unknown still hangs on readiness.
type answers map[int]ir.Truth

// An effect is what an operation does differently while the thing is not ready.
type effect struct {
	at *world.Step
	// blocks tells that it does not return. Otherwise it gives the answers.
	blocks  bool
	answers answers
	// why is the verdict on what it holds back.
	why Judgement
	// doubt, if set, is the verdict on all that follows: it may block, or it may not.
	doubt *Judgement
	// bypasses are the ways on which a callee skips its wait.
	bypasses []bypass
	// incidental marks a look at data that happens to be written after a wait. It can hold a use back, but is not meant
	// to, so a way round it raises no doubt.
	incidental bool
}

func isMeant(e *effect) bool { return !e.incidental }

// fails reports whether a function gives an error, or a lone false.
func (e *effect) fails(fn *ir.Func) bool {
	last := len(fn.Results) - 1
	if last < 0 {
		return false
	}
	if fn.Results[last].Class == ir.Error {
		return e.answers[last] == ir.NonZero
	}
	return last == 0 && e.answers[last] == ir.IsZero
}

// strength ranks effects by how much they hold back.
func (e *effect) strength() int {
	switch {
	case e == nil:
		return 0
	case e.blocks:
		return 3
	case len(e.answers) > 0:
		return 2
	}
	return 1
}

// effects returns the effects in a frame, in the order of its operations.
func (r *Readiness) effects(frame *world.Frame, args arguments) (all []*effect) {
	for _, ref := range r.suspects(frame) {
		if e := r.effectAt(frame.At(ref), args); e != nil {
			all = append(all, e)
		}
	}
	return all
}

// suspects lists the operations that lead to a wait or a test, or that look at something which is signalled after one.
func (r *Readiness) suspects(frame *world.Frame) (refs []ir.Ref) {
	for _, step := range r.may.passes[frame] {
		refs = append(refs, step.Ref)
	}
	if r.direct != nil && len(r.may.barriers) > 0 {
		holds := r.graph.holdsOf(frame)
		r.graph.work += len(holds.list) / 8
		for _, list := range [...][]hold{holds.list, holds.passedOn} {
			for _, h := range list {
				if r.may.relay.isSignalled(h.object, 0) {
					refs = append(refs, h.at.Ref)
				}
			}
		}
	}
	slices.Sort(refs)
	return slices.DeleteFunc(slices.Compact(refs), func(ref ir.Ref) bool { return ref == world.EntryRef || ref == world.ExitRef })
}

// effectAt returns the strongest effect among the steps of one operation.
func (r *Readiness) effectAt(steps world.Steps, args arguments) (strongest *effect) {
	for _, step := range steps {
		if e := r.effectOf(step, args); e.strength() > strongest.strength() {
			strongest = e
		}
	}
	if strongest == nil || strongest.at.Kind != world.Call || strongest.at.Via != world.Direct || len(visitedLoops(strongest.at)) > 0 {
		return strongest
	}
	for _, other := range steps.Of(world.Call) {
		if other.Callee.Func != strongest.at.Callee.Func && r.effectOf(other, args).strength() < strongest.strength() {
			if strongest.incidental {
				return nil
			}
			return doubtAt(other, "a call in "+other.Func().ShortName()+" can go to several functions, and only some of them wait")
		}
	}
	return strongest
}

func doubtAt(step *world.Step, reason string) *effect {
	doubt := Because(Unknown, reason, step)
	return &effect{at: step, doubt: &doubt}
}

func (r *Readiness) effectOf(step *world.Step, args arguments) *effect {
	name := step.Func().ShortName()
	switch {
	case r.waits[step]:
		return &effect{at: step, blocks: true, why: Because(Ordered, waitReason(step), step)}
	case r.tests[step] && step.Siblings().Any(world.Is(world.WaitSync, world.Poll)):
		return &effect{at: step, blocks: true, why: Because(Ordered, name+" waits for it first", step)}
	case r.tests[step]:
		return &effect{at: step, answers: failureOf(step), why: Because(Ordered, "the test in "+name+" holds the use back until it is ready", step)}
	case step.Kind == world.Call:
		if e := r.called(step, r.argumentsOf(step, args)); e != nil && !isOutvoted(e) {
			return e
		}
	case step.Kind == world.Offer && step.Via != world.Event && r.may.Passes(step.Callee) &&
		(r.Variable == nil || !step.Callee.IsStartHook()):
		return doubtAt(step, name+" hands "+step.Callee.Title()+", which asks whether it is ready, to code that is out of sight; "+
			"if that code waits, declare it under waits in the settings")
	case r.direct != nil && step.Object != nil && step.Kind != world.Write && r.may.relay.isSignalled(step.Object, 0):
		return r.relayedTo(step)
	}
	return nil
}

// isOutvoted reports whether a "no" is one answer to the question whether any of several things is ready.
func isOutvoted(e *effect) bool {
	if e.answers[0] != ir.IsZero || known.WiringOf(e.at.Op().Name) != known.AnyOf {
		return false
	}
	return hasOtherTargets(e.at) || e.at.Callee.Of(world.TestSync).Any(hasOtherTargets)
}

func waitReason(wait *world.Step) string {
	name := wait.Func().ShortName()
	switch {
	case wait.Kind == world.Write:
		return name + " sets it first"
	case wait.Kind == world.Call && wait.Via == world.Callback:
		return "the framework that " + name + " starts waits for it first"
	}
	return name + " waits for it first"
}

// called returns the effect of a call, which follows from what its callee can still return.
func (r *Readiness) called(call *world.Step, args arguments) *effect {
	if r.calling[call.Callee] {
		return nil
	}
	r.calling[call.Callee] = true
	callee := r.run(call.Callee, args)
	delete(r.calling, call.Callee)
	if len(callee.effects) == 0 {
		return nil
	}
	e := &effect{at: call, why: callee.effects[0].why, incidental: !slices.ContainsFunc(callee.effects, isMeant)}
	if callee.isStandIn() {
		*e = *callee.effects[0]
		e.at = call
		return e
	}
	returns := callee.returns()
	if call.Via == world.Condition {
		returns = slices.DeleteFunc(returns, callee.keepsPolling)
	}
	if len(returns) == 0 {
		return callee.neverReturns(e)
	}
	e.answers = callee.answersAt(returns)
	for _, ret := range slices.Backward(returns) {
		doubt, bypasses := callee.doubtsAt(ret)
		if doubt != nil {
			e.doubt = doubt
		}
		e.bypasses = append(e.bypasses, bypasses...)
	}
	e.bypasses = append(e.bypasses, callee.exitsAround(returns)...)
	e.bypasses = e.bypasses[:min(len(e.bypasses), maxBypasses)]
	if held := callee.lastHolding(); held != nil {
		e.why = held.why
	}
	if call.Via != world.Direct {
		return e.seenByLibrary()
	}
	if len(e.answers) == 0 && e.doubt == nil && len(e.bypasses) == 0 {
		return nil
	}
	return e
}

// isPlain reports whether an effect is meant, and raises no doubt as yet.
func (e *effect) isPlain() bool { return !e.incidental && e.doubt == nil && len(e.bypasses) == 0 }

// seenByLibrary drops the answers of a callback, which go to the library that calls it and not to the operation.
func (e *effect) seenByLibrary() *effect {
	if truth, tells := e.answers[0]; tells && truth == ir.Unknown && e.isPlain() {
		return doubtAt(e.at, "the analysis cannot tell what "+e.at.Callee.Title()+" answers until it is ready")
	}
	if e.at.Via == world.Condition {
		for i := range e.bypasses {
			e.bypasses[i].answer = nil
		}
	} else {
		e.bypasses = slices.DeleteFunc(e.bypasses, func(b bypass) bool { return b.answer != nil })
	}
	if e.answers = nil; e.doubt == nil && len(e.bypasses) == 0 {
		return nil
	}
	return e
}

// arguments packs the truth of a function's first parameters, two bits for each.
type arguments uint64

const maxArguments = 32

func (a arguments) truth(number int64) ir.Truth {
	if number >= maxArguments {
		return ir.Unknown
	}
	return ir.Truth(a >> (2 * number) & 3)
}

// argumentsOf returns the constant flags that a call passes, given those of its own frame. Other constants count only for a
// callee that waits, since each set of arguments costs a run.
func (r *Readiness) argumentsOf(call *world.Step, own arguments) (args arguments) {
	if call.Via != world.Direct || call.Outside() || call.Callee.Func == call.Func() {
		return 0
	}
	caller, callee := call.Func(), call.Callee.Func
	for i := 0; i < len(callee.Ops) && callee.Ops[i].Kind == ir.Param; i++ {
		number := callee.Ops[i].Number
		if !selectsMode(&callee.Ops[i]) && !r.may.Passes(call.Callee) || number >= min(int64(callee.Params), maxArguments) {
			continue
		}
		arg := call.Argument(number)
		truth := caller.Truth(arg)
		if arg != ir.None && caller.Ops[arg].Kind == ir.Param {
			truth = own.truth(caller.Ops[arg].Number)
		}
		args |= arguments(truth) << (2 * number)
	}
	return args
}

// selectsMode reports whether a parameter is a flag or of an enumerated type.
func selectsMode(param *ir.Op) bool {
	return param.Class == ir.Bool || param.Class == ir.Number && param.Type != ""
}
