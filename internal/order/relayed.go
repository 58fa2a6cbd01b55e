package order

import (
	"cmp"
	"slices"

	"github.com/startuplint/startuplint/internal/flow"
	"github.com/startuplint/startuplint/internal/ir"
	"github.com/startuplint/startuplint/internal/known"
	"github.com/startuplint/startuplint/internal/world"
)

// relayed is what a channel, group, queue, gate or variable does while the thing is not ready.
type relayed struct {
	// why is ordered if it gives no signal, or only the truth. It is unknown if it may, and early if it surely does.
	why Judgement
	// answers tells that those who wait do get something: a value with the truth.
	answers bool
	truth   ir.Truth
	// supposed marks one whose signals have yet to be judged.
	supposed bool
	// basis stands for the object, until this is final.
	basis *basis
}

// relayedTo returns the effect on a step that waits for an object, or looks at it.
func (r *Readiness) relayedTo(step *world.Step) *effect {
	if !world.Is(world.Await, world.Dequeue, world.Read, world.TestSync)(step) {
		return nil
	}
	state := r.relay(step.Object)
	if state.why.Verdict == Early {
		return nil
	}
	e := &effect{at: step, why: state.why, incidental: step.Kind == world.Read && !r.isMeantToTell(step.Object)}
	if state.why.Verdict == Ordered {
		e.why.Steps = append(slices.Clip(state.why.Steps), step)
		e.why.Reason = relayReason(step, state.why)
	}
	switch {
	case step.Kind == world.Read:
		e.answers = answers{0: state.truth}
	case state.why.Verdict == Unknown && step.InLoop():
		return nil // one more of the many items that a worker takes
	case state.why.Verdict == Unknown:
		e.doubt = &state.why
	case step.Kind == world.TestSync:
		e.answers = failureOf(step)
	case state.answers:
		e.answers = answers{0: state.truth}
	default:
		e.blocks = true
	}
	return e
}

// isMeantToTell reports whether a variable is the thing itself, or a flag.
func (r *Readiness) isMeantToTell(variable *world.Object) bool {
	flag, ok := r.graph.flags[variable]
	if !ok {
		flag = isFlag(variable)
		r.graph.flags[variable] = flag
	}
	return flag || variable == r.Variable
}

func relayReason(step *world.Step, source Judgement) string {
	name := step.Func().ShortName()
	if len(source.Steps) == 0 {
		return name + " tests " + step.Object.String() + " first"
	}
	signaller := source.Steps[len(source.Steps)-1].Func().ShortName()
	switch step.Kind {
	case world.Read:
		return name + " tests " + step.Object.String() + ", which " + signaller + " sets only once it is ready"
	case world.Dequeue:
		return name + " takes from a queue that " + signaller + " fills only once it is ready"
	}
	return name + " waits for a signal that " + signaller + " gives only once it is ready"
}

// firstValue is Object.FirstValue, and takes an object that unseen code has made to start at zero.
func firstValue(variable *world.Object) (ir.Truth, bool) {
	if truth, ok := variable.FirstValue(); ok {
		return truth, true
	}
	return ir.IsZero, variable.Given
}

func (r *Readiness) judgeSignals(object *world.Object) *relayed {
	if r.revised > maxRevision || r.graph.work > maxWork {
		return &relayed{why: Because(Unknown, tooMuchWork)}
	}
	signals := object.Steps.Of(world.Signal, world.Enqueue)
	if tasks := object.Steps.Of(world.Launch); len(tasks) > 0 || signals.Any(countsDown) {
		return r.judgeGroup(tasks, signals)
	}
	if len(signals) == 0 {
		return r.judgeVariable(object)
	}
	if sends := signals.Where(func(s *world.Step) bool { return s.Op().Kind == ir.Send }); len(sends) > 0 {
		return r.judgeSends(sends) // a close only ends the stream
	}
	var t tally
	for _, signal := range signals {
		if t.add(signal, r.of(signal)); signal.Kind == world.Enqueue && t.early > 0 {
			return &relayed{why: unguarded}
		}
	}
	return &relayed{why: t.judgement()}
}

func countsDown(signal *world.Step) bool { return known.CountsDown(signal.Op().Name) }

// judgeGroup needs only one member that cannot finish.
func (r *Readiness) judgeGroup(tasks, signals world.Steps) *relayed {
	best := &relayed{why: unguarded}
	note := func(why Judgement, answers bool) {
		if why.Verdict < best.why.Verdict {
			best = &relayed{why: why, answers: answers, truth: ir.NonZero}
		}
	}
	for _, task := range tasks {
		note(r.succeeds(task.Callee), len(task.Callee.Func.Results) > 0)
	}
	for _, done := range signals {
		note(through(r.of(done), done), false)
	}
	return best
}

func through(why Judgement, signal *world.Step) Judgement {
	if why.Verdict == Ordered && !slices.Contains(why.Steps, signal) {
		why.Steps = append(slices.Clip(why.Steps), signal)
	}
	return why
}

// judgeSends also knows a channel on which nothing but failures can be sent.
func (r *Readiness) judgeSends(sends world.Steps) *relayed {
	var t tally
	var sent fact
	values := 0
	for _, send := range sends {
		why := r.of(send)
		if why.Verdict != Ordered {
			value := r.run(send.Frame, 0).valueAt(send.Op().Args[1], send.Ref)
			if value.from != nil {
				t.add(send, value.from.why)
			}
			sent, values = sent.or(value, values == 0), values+1
		}
		t.add(send, why)
	}
	class := sends[0].Func().Ops[max(sends[0].Op().Args[1], 0)].Class
	if isVerdict := class == ir.Bool || class == ir.Error; isVerdict && sent.truth != ir.Unknown && t.ordered.Verdict == Ordered {
		return &relayed{why: t.ordered, answers: true, truth: sent.truth}
	}
	return &relayed{why: t.judgement()}
}

// isFlag reports whether a variable is only ever set to constants or to the answer of a test, as a flag or a state is.
func isFlag(variable *world.Object) bool {
	return !variable.Steps.Of(world.Write).Any(func(write *world.Step) bool {
		if write.Accumulates() || write.Operand() == ir.None {
			return true
		}
		value := &write.Func().Ops[write.Operand()]
		return value.Class != ir.Bool && value.Kind != ir.Const
	})
}

// holdsData reports whether an object is a variable other than a flag or a state's number.
func holdsData(object *world.Object) bool {
	if object.Steps.Any(world.Is(world.Signal, world.Enqueue, world.Launch)) {
		return false
	}
	return object.Steps.Of(world.Write).Any(func(write *world.Step) bool {
		return write.Accumulates() || write.Func().Ops[max(write.Operand(), 0)].Class > ir.Number
	})
}

// judgeVariable tells whether a variable keeps its first value.
func (r *Readiness) judgeVariable(variable *world.Object) *relayed {
	first, ok := firstValue(variable)
	if !ok {
		return &relayed{why: unguarded}
	}
	if variable == r.Variable {
		return &relayed{why: Judgement{Verdict: Ordered}, truth: cmp.Or(r.First, first)}
	}
	var t tally
	for _, write := range variable.Steps.Of(world.Write) {
		if write.Stored() != first {
			r.judgeWrite(write, first, &t)
		}
	}
	switch why := t.judgement(); {
	case why.Verdict == Ordered:
		return &relayed{why: why, truth: first}
	case !holdsData(variable) || t.early == 0:
		return &relayed{why: why}
	}
	return &relayed{why: unguarded}
}

func (r *Readiness) judgeWrite(write *world.Step, first ir.Truth, t *tally) {
	if why := r.of(write); why.Verdict == Ordered || write.Accumulates() {
		t.add(write, why)
		return
	}
	for _, setting := range flow.Settings(write) {
		switch value := r.run(setting.Step.Frame, 0).valueAt(setting.Value, setting.Step.Ref); {
		case value.truth != first:
			t.add(setting.Step, r.of(setting.Step))
		case value.from != nil:
			t.add(setting.Step, value.from.why)
		}
	}
}

// A tally gathers the verdicts on the signals of one object.
type tally struct {
	ordered, unknown Judgement
	early            int
}

func (t *tally) add(signal *world.Step, why Judgement) {
	switch {
	case why.Verdict == Early:
		t.early++
	case why.Verdict == Unknown:
		t.unknown = why
	case why.Verdict == Ordered && len(why.Steps) > 0 && t.ordered.Verdict != Ordered:
		t.ordered = through(why, signal)
	}
}

func (t *tally) judgement() Judgement {
	switch ordered := t.ordered.Verdict == Ordered; {
	case t.early > 0 && ordered:
		signal := t.ordered.Steps[len(t.ordered.Steps)-1]
		return Because(Unknown, signal.Func().ShortName()+" gives a signal once it is ready, but other code can give the same one sooner", signal)
	case t.early > 0:
		return unguarded
	case t.unknown.Verdict == Unknown:
		return t.unknown
	case ordered:
		return t.ordered
	}
	return unguarded
}
