package harm

import (
	"path"
	"slices"
	"strings"

	"github.com/startuplint/startuplint/internal/flow"
	"github.com/startuplint/startuplint/internal/ir"
	"github.com/startuplint/startuplint/internal/known"
	"github.com/startuplint/startuplint/internal/world"
)

// An act is what an operation does that can matter.
type act uint8

// The acts.
const (
	// prints writes a line of output.
	prints act = iota + 1
	// works calls code of which nothing is known.
	works
	// asks reads from the API server.
	asks
	// enqueues adds to a work queue, or sends on a channel.
	enqueues
	// stores writes a variable.
	stores
	// reaches acts outside the process, as its impact tells.
	reaches
	exits
	panics
)

// An effect is one operation that an early answer changes, in a function that it reaches or in one that this calls.
type effect struct {
	// Change is the operation itself, or the call that leads to it.
	flow.Change
	// at leads to the operation.
	at     *world.Path
	act    act
	impact known.Impact
	// object is the queue, channel or variable.
	object *world.Object
}

func (e effect) step() *world.Step { return e.at.Step }

// isDirect reports whether the answer bears on the operation itself, and not just on a call above it.
func (e effect) isDirect() bool { return e.at == e.Path }

// depth counts the calls between the changed one and the operation.
func (e effect) depth() (calls int) {
	for at := e.at; at.Up != e.Path.Up; at = at.Up {
		calls++
	}
	return calls
}

// isCertain reports whether no condition lies between the changed call and the operation.
func (e effect) isCertain() bool {
	for at := e.at; at.Up != e.Path.Up; at = at.Up {
		if len(at.Step.Func().Conditions(at.Step.Ref)) > 0 {
			return false
		}
	}
	return true
}

// runsEarly reports whether the early run is sure to differ by the operation: it alone makes it, or with wrong data.
func (e effect) runsEarly() bool {
	return e.How == flow.Provoked || e.How != flow.Skipped && e.isDirect() && e.Misleads()
}

func (e effect) deletesEarly() bool { return e.impact == known.Deletes && e.runsEarly() }

// isProvokedWrite reports whether the early answer brings about an operation that changes something outside the process.
func (e effect) isProvokedWrite() bool { return e.How == flow.Provoked && e.impact >= known.Runs }

type effects []effect

func (all effects) where(keep func(effect) bool) effects {
	return slices.DeleteFunc(slices.Clone(all), func(e effect) bool { return !keep(e) })
}

func (all effects) find(wanted func(effect) bool) (effect, bool) {
	if i := slices.IndexFunc(all, wanted); i >= 0 {
		return all[i], true
	}
	return effect{}, false
}

func (all effects) has(wanted func(effect) bool) bool { return slices.ContainsFunc(all, wanted) }

// maxEffectFrames bounds the frames that are searched below the calls which one answer provokes, and as many again for
// those that it skips.
const maxEffectFrames = 400

// effectsOf lists the effects of a trace, nearest first.
func effectsOf(trace *flow.Trace) effects {
	var all, calls effects
	for _, change := range trace.Changes() {
		if isRuledOut(change.Path) {
			continue
		}
		e := effect{Change: change, at: change.Path}
		all = append(all, e.classified()...)
		if change.How == flow.Provoked || change.How == flow.Skipped {
			calls = append(calls, e)
		}
	}
	seen := map[flow.How]map[*world.Frame]bool{flow.Provoked: {}, flow.Skipped: {}}
	for ; len(calls) > 0; calls = calls[1:] {
		call := calls[0]
		for _, step := range call.step().Siblings() {
			entered := seen[call.How]
			if step.Callee == nil || step.Kind == world.Offer || entered[step.Callee] || len(entered) >= maxEffectFrames {
				continue
			}
			entered[step.Callee] = true
			up := &world.Path{Step: step, Up: call.at.Up, Scope: call.Scope, Launch: call.Launch}
			for _, inner := range operationsOf(step.Callee) {
				e := effect{Change: call.Change, at: &world.Path{Step: inner, Up: up, Scope: call.Scope, Launch: call.Launch}}
				all, calls = append(all, e.classified()...), append(calls, e)
			}
		}
	}
	return slices.DeleteFunc(all, func(e effect) bool { return e.act != prints && e.isRuledOutBelow() })
}

// isRuledOutBelow reports whether a constant argument keeps the changed call from getting to the operation.
func (e effect) isRuledOutBelow() bool {
	for at := e.at; at.Up != e.Path.Up; at = at.Up {
		if isRuledOut(at) {
			return true
		}
	}
	return false
}

// isRuledOut reports whether a constant argument keeps the last function of a path from taking its step.
func isRuledOut(path *world.Path) bool {
	return path.Up != nil && flow.RulesOut(path.Up.Step, path.Step)
}

// operationsOf returns one step for each operation of a frame that does something.
func operationsOf(frame *world.Frame) world.Steps {
	steps := slices.CompactFunc(slices.Clone(frame.Steps), func(a, b *world.Step) bool { return a.Ref == b.Ref })
	if slices.ContainsFunc(frame.Callers, func(caller *world.Step) bool { return caller.Func() == frame.Func }) {
		return steps // it may hold just the one operation of a go statement
	}
	for i, op := range frame.Func.Ops {
		if ref := ir.Ref(i); (op.Kind == ir.Print || op.Role == known.APIRead) && len(frame.At(ref)) == 0 {
			steps = append(steps, &world.Step{Frame: frame, Ref: ref})
		}
	}
	return steps
}

// classified returns the effect with its act, once for each object that it acts on.
func (e effect) classified() effects {
	step := e.step()
	op, steps := step.Op(), step.Siblings()
	switch {
	case e.How == flow.Panics:
		e.act = panics
	case op.Kind == ir.Halt:
		e.act = exits
	case op.Kind == ir.Print:
		e.act = prints
	case op.Role == known.APIRead:
		e.act = asks
	case steps.Any(world.Is(world.Write)):
		return e.onEach(stores, steps.Of(world.Write))
	case op.Role == known.Enqueue, op.Kind == ir.Send:
		return e.onEach(enqueues, steps.Of(world.Enqueue, world.Signal))
	case op.Kind == ir.Call && steps.Any(world.Is(world.Unseen, world.Publish)):
		e.act, e.impact = works, known.ImpactOf(op.Name, op.Role)
		if onlyComputes(op) {
			e.impact = known.NoImpact
		}
		if e.impact != known.NoImpact {
			e.act = reaches
		} else if op.Has(ir.Foreign) {
			return nil
		}
	default:
		return nil
	}
	return effects{e}
}

// onlyComputes reports whether a call of unknown code stays in memory, whatever its name says. What reaches outside can
// fail, and a plain function that returns data makes an edited copy.
func onlyComputes(call *ir.Op) bool {
	if call.Role != known.Unknown || known.IsLibraryCall(call.Name) {
		return false
	}
	return !call.Has(ir.Fallible) || !call.Has(ir.Method) && call.Number > 1
}

func (e effect) onEach(a act, steps world.Steps) (each effects) {
	e.act = a
	for _, step := range steps {
		e.object = step.Object
		each = append(each, e)
	}
	if each == nil {
		return effects{e}
	}
	return each
}

// phrase says what the effect does, to follow "can".
func (e effect) phrase() string {
	op := e.step().Op()
	switch {
	case e.act == panics:
		return "panic"
	case e.act == exits:
		return "end the process"
	case e.impact == known.Responds:
		return "serve a wrong answer"
	case e.impact == known.Runs:
		return "run a wrong command"
	case e.impact == known.Sends:
		return "send wrong data"
	case known.IsFileCall(op.Name) && e.impact == known.Deletes:
		return "delete files"
	case known.IsFileCall(op.Name):
		return "write a wrong file"
	case op.Role == known.Unknown:
		return "wrongly call " + qualified(op.Name)
	case e.impact == known.Deletes:
		return "delete " + e.resource()
	case e.impact == known.Creates:
		return "wrongly create " + e.resource()
	}
	return "wrongly change " + e.resource()
}

// qualified spells a function with its package, and a method with its type.
func qualified(callee string) string {
	name := ir.ShortName(callee)
	return ir.ShortName(path.Base(strings.TrimSuffix(callee, "."+name))) + "." + name
}

// recovers reports whether the operation runs only once some other call has failed.
func (e effect) recovers() bool {
	for at := e.at; ; at = at.Up {
		if flow.FollowsFailure(at.Step) {
			return true
		}
		if at.Up == e.Path.Up {
			return false
		}
	}
}

// onlyNudges reports whether the operation is a send without data that gives way when one is pending. Any later one stands
// in for it.
func (e effect) onlyNudges() bool {
	op, fn := e.step().Op(), e.step().Func()
	if op.Kind != ir.Send || !op.Has(ir.Selected) || !fn.HasDefault(e.step().Ref) {
		return false
	}
	return op.Args[1] == ir.None || fn.Ops[op.Args[1]].Kind == ir.Const
}

// tidiesUp reports whether a function below the changed call defers the removal of a file, which it has then made itself.
func (e effect) tidiesUp() bool {
	if e.impact != known.Deletes || !known.IsFileCall(e.step().Op().Name) {
		return false
	}
	for at := e.at; at.Up != e.Path.Up; at = at.Up {
		if at.Step.Op().Has(ir.Deferred) {
			return true
		}
	}
	return false
}

// resource names the kind of object that an API call acts on, with its article.
func (e effect) resource() string {
	op, fn := e.step().Op(), e.step().Func()
	// A generated client is named after its resource, and any other is given the object.
	client := ir.ShortName(strings.TrimSuffix(op.Name, "."+ir.ShortName(op.Name)))
	if name, ok := known.ResourceOfClient(client); ok {
		return withArticle(name)
	}
	for _, arg := range op.Args[min(1, len(op.Args)):] {
		if arg != ir.None && fn.Ops[arg].Kind == ir.Box && !known.IsAnyObject(fn.Ops[arg].Type) {
			return withArticle(ir.ShortName(fn.Ops[arg].Type))
		}
	}
	return "an object"
}

func withArticle(name string) string {
	if strings.ContainsAny(name[:1], "AEIOaeio") {
		return "an " + name
	}
	return "a " + name
}
