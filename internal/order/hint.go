package order

import (
	"slices"

	"github.com/startuplint/startuplint/internal/flow"
	"github.com/startuplint/startuplint/internal/ir"
	"github.com/startuplint/startuplint/internal/world"
)

// Hinted finds a sign that an early path is ordered by means that are not followed: a counter, a table or a call's target
// that changes once the thing is ready, or an interceptor that refuses until then.
func (r *Readiness) Hinted(path *world.Path) (Judgement, bool) {
	for _, step := range path.Steps() {
		why, ok := r.hints[step]
		if !ok {
			why = r.hintAt(step)
			r.hints[step] = why
		}
		if why != nil {
			return *why, true
		}
	}
	return Judgement{}, false
}

func (r *Readiness) hintAt(step *world.Step) *Judgement {
	if step.Outside() {
		return nil
	}
	for _, find := range []func(*world.Step) (Judgement, bool){r.swappedIn, r.handedOver, r.countedDown, r.intercepted} {
		if why, ok := find(step); ok {
			return &why
		}
	}
	return nil
}

// swappedIn finds a call whose target is taken from a variable that the program sets anew once the thing is ready. The
// replay cannot tell which target the variable holds at the time.
func (r *Readiness) swappedIn(call *world.Step) (Judgement, bool) {
	if !hasSeveralTargets(call) {
		return Judgement{}, false
	}
	for _, read := range flow.Behind(call.Frame, call.Op().Args[:1]).Of(world.Read) {
		for _, write := range read.Object.Steps.Of(world.Write) {
			if read.Object != r.Variable && !write.Accumulates() && r.isEverOrdered(write) {
				reason := call.Func().ShortName() + " calls what " + read.Object.String() + " holds, which is replaced once it is ready"
				return Because(Unknown, reason, write), true
			}
		}
	}
	return Judgement{}, false
}

func hasSeveralTargets(call *world.Step) bool {
	isDynamic := call.Callee != nil && call.Via == world.Direct && (call.Op().Name == "" || call.Op().Has(ir.Dynamic))
	return isDynamic && call.Siblings().Any(func(other *world.Step) bool { return other.Callee != nil && other.Callee.Func != call.Callee.Func })
}

// isEverOrdered reports whether a write, or one of the calls of the setter that makes it, comes only after the wait.
func (r *Readiness) isEverOrdered(write *world.Step) bool {
	return append(world.Steps{write}, write.Frame.Callers...).Any(func(step *world.Step) bool { return r.Of(step).Verdict == Ordered })
}

// handedOver finds a step that works on what it takes from a collection which is filled only once the thing is ready.
func (r *Readiness) handedOver(step *world.Step) (Judgement, bool) {
	if step.Callee == nil && step.Informer == nil {
		return Judgement{}, false
	}
	for _, read := range slices.Concat(step.Siblings(), flow.Behind(step.Frame, subjectsOf(step))).Of(world.Read) {
		fills := read.Object.Steps.Of(world.Write).Where(func(write *world.Step) bool { return !write.Func().IsRemoval(write.Ref) })
		first, _ := read.Object.FirstValue()
		if read.Object == r.Variable || first != ir.IsZero || !fills.Any(addsEntry) {
			continue
		}
		if !fills.Any(func(fill *world.Step) bool { return r.Of(fill).Verdict == Early }) {
			reason := step.Func().ShortName() + " works on what " + read.Object.String() + " holds, which is filled only once it is ready"
			return Because(Unknown, reason, fills[0]), true
		}
	}
	return Judgement{}, false
}

// subjectsOf returns the operands of a call that cannot be a zero which the callee is meant to get.
func subjectsOf(call *world.Step) (subjects []ir.Ref) {
	op, fn := call.Op(), call.Func()
	for i, arg := range op.Args {
		isTarget := i == 0 && (op.Name == "" || op.Has(ir.Method))
		if op.Kind == ir.Call && arg != ir.None && (isTarget || fn.Ops[arg].Kind == ir.Assert) {
			subjects = append(subjects, arg)
		}
	}
	return subjects
}

func addsEntry(write *world.Step) bool {
	operand := write.Operand()
	return write.Accumulates() && !write.Counts() || operand != ir.None && write.Func().Ops[operand].Kind == ir.Append
}

// countedDown finds a step that hangs on a count, a mask or a set, which the program changes as soon as the thing is ready.
func (r *Readiness) countedDown(step *world.Step) (Judgement, bool) {
	for _, test := range testsBefore(step) {
		if change := r.countOf(test.Object); change != nil {
			reason := test.Func().ShortName() + " first tests " + test.Object.String() + ", which changes once it is ready"
			return Because(Unknown, reason, change), true
		}
	}
	return Judgement{}, false
}

// countOf returns a write that counts the thing off in a variable as soon as it is ready, or nil.
func (r *Readiness) countOf(variable *world.Object) *world.Step {
	change, ok := r.counts[variable]
	if !ok && variable != r.Variable {
		change = r.graph.countsOf(variable).Where(func(write *world.Step) bool { return r.closelyFollows(write, maxHintDepth) }).First()
		r.counts[variable] = change
	}
	return change
}

func (w *Graph) countsOf(variable *world.Object) world.Steps {
	counts, ok := w.counts[variable]
	if !ok {
		counts = variable.Steps.Of(world.Write).Where(countsOff)
		w.counts[variable] = counts
	}
	return counts
}

func countsOff(write *world.Step) bool {
	return write.Accumulates() && (!write.Op().Has(ir.Partial) || write.Func().IsRemoval(write.Ref))
}

// maxHintDepth bounds the calls between a wait and the change that tells of its end.
const maxHintDepth = 2

// testsBefore lists the reads and updates that decide whether a step runs, and those that a call before it waits on.
func testsBefore(step *world.Step) (tests world.Steps) {
	for _, test := range flow.Behind(step.Frame, step.Func().Conditions(step.Ref)) {
		if test.Kind == world.Call && test.Op().Class == ir.Bool {
			tests = append(tests, test.Callee.Of(world.Read)...)
		} else if test.Kind == world.Read || test.Kind == world.Write {
			tests = append(tests, test)
		}
	}
	for _, call := range step.Frame.Of(world.Call) {
		if call.Precedes(step) {
			tests = append(tests, call.Callee.Of(world.Read).Where(func(read *world.Step) bool { return read.SharesLoop(world.Await, world.Sleep) })...)
		}
	}
	return tests
}

// closelyFollows reports whether a step, or a call not far above it, comes once and right behind a wait of its function.
func (r *Readiness) closelyFollows(step *world.Step, depth int) bool {
	if step.Outside() || step.InLoop() {
		return false
	}
	isWait := func(s *world.Step) bool {
		return s.Precedes(step) && (r.waits[s] || r.tests[s] || s.Kind == world.Call && r.may.Passes(s.Callee))
	}
	return step.Frame.Steps.Any(isWait) || depth > 0 && step.Frame.Callers.Any(func(call *world.Step) bool {
		return call.Kind == world.Call && call.Via == world.Direct && r.closelyFollows(call, depth-1)
	})
}

// intercepted finds that a server also runs a function which hands a request on only once the thing is ready.
func (r *Readiness) intercepted(launch *world.Step) (Judgement, bool) {
	if launch.Via != world.Request {
		return Judgement{}, false
	}
	for _, other := range launch.Siblings() {
		if other.Via != world.Request || other == launch {
			continue
		}
		next := other.Callee.Of(world.Unseen).Where(callsParameter)
		if len(next) > 0 && !next.Any(func(call *world.Step) bool { return r.Of(call).Verdict == Early }) {
			return Because(Unknown, other.Callee.Title()+" holds requests back until it is ready, and may see this one first", next[0]), true
		}
	}
	return Judgement{}, false
}

func callsParameter(call *world.Step) bool {
	op, fn := call.Op(), call.Func()
	return op.Kind == ir.Call && op.Name == "" && op.Args[0] != ir.None && fn.Ops[op.Args[0]].Kind == ir.Param
}
