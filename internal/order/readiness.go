package order

import (
	"slices"

	"github.com/startuplint/startuplint/internal/check"
	"github.com/startuplint/startuplint/internal/flow"
	"github.com/startuplint/startuplint/internal/ir"
	"github.com/startuplint/startuplint/internal/world"
)

// A Promise says what makes a thing ready.
type Promise struct {
	// Waits are the steps that no goroutine gets past before the thing is ready: waits for it, or its first writes.
	// One that has a callee holds that back too.
	Waits world.Steps
	// Tests are the steps that give a failure for as long as it is not.
	Tests world.Steps
	// Variable is the thing, if that is a variable. It keeps its first value until one of Waits has run.
	Variable *world.Object
	// First is the truth of that value, if start-up code has replaced the one that the variable is made with.
	First ir.Truth
	// Starts set the thing going. Callers that part from them at different places are judged apart.
	Starts world.Steps
	// Begun tells whether the thing is surely under way when a path is taken. Only then is a way round a wait taken to be
	// possible: elsewhere, what skips the wait is likely to skip the use too. It may be nil.
	Begun func(*world.Path) bool
}

// A Readiness tells which steps can run before a thing is ready.
//
// It supposes that the thing never becomes ready, and works out what can still run. No wait returns, each test fails,
// and a channel, group, queue or flag that only such code signals stays as it was made. What cannot run then is ordered.
type Readiness struct {
	Promise
	graph *Graph
	// may tells what any path to which passes a wait. It is cheap, and nothing else needs a closer look.
	may          *Order
	waits, tests map[*world.Step]bool
	runs         map[runKey]*run
	// calling holds the frames on the stack, and relays what is known of each channel, group, queue and flag.
	calling map[*world.Frame]bool
	relays  map[*world.Object]*relayed
	entered map[*world.Frame]entrance
	// guesses counts the answers that were given for a frame while it was being judged.
	guesses int
	// hints and counts keep the answers of hintAt and countOf, since many paths share a step.
	hints  map[*world.Step]*Judgement
	counts map[*world.Object]*world.Step
	// basis is that of the conclusion in hand.
	basis *basis
	// revised is the work that has gone into judging relays.
	revised int
	// direct knows no relays, and has no direct of its own. It answers most questions, at a fraction of the cost.
	direct *Readiness
}

// Readiness returns the order that a promise gives.
func (w *Graph) Readiness(p Promise) *Readiness {
	r := &Readiness{
		Promise: p, graph: w, may: w.After(p.Waits).Relay(), waits: setOf(p.Waits), tests: setOf(p.Tests),
		runs: map[runKey]*run{}, calling: map[*world.Frame]bool{}, relays: map[*world.Object]*relayed{},
		entered: map[*world.Frame]entrance{}, hints: map[*world.Step]*Judgement{}, counts: map[*world.Object]*world.Step{},
	}
	r.may.Add(p.Tests...)
	if p.Variable != nil {
		r.may.Guard(p.Variable)
	}
	direct := *r
	direct.runs, direct.entered = map[runKey]*run{}, map[*world.Frame]entrance{}
	direct.calling = map[*world.Frame]bool{}
	r.direct = &direct
	return r
}

// maxKeptWork bounds the work, and so the memory, that has gone into the orders which Behind keeps.
const maxKeptWork = maxWork / 10

// Behind returns the order that some waits give. It is shared with all who ask about the same ones.
func (w *Graph) Behind(waits ...*world.Step) *Readiness {
	if w.kept == nil || w.work-w.keptSince > maxKeptWork {
		w.kept, w.keptSince = map[*world.Step][]*Readiness{}, w.work
	}
	first := world.Steps(waits).First()
	for _, r := range w.kept[first] {
		if slices.Equal(r.Waits, waits) {
			return r
		}
	}
	r := w.Readiness(Promise{Waits: slices.Clone(waits)})
	w.kept[first] = append(w.kept[first], r)
	return r
}

func setOf(steps world.Steps) map[*world.Step]bool {
	set := make(map[*world.Step]bool, len(steps))
	for _, step := range steps {
		set[step] = true
	}
	return set
}

// A Verdict is ordered, unknown or early. The worse one is the greater.
type Verdict = check.Verdict

// The verdicts on a use.
const (
	Ordered = check.Ordered
	Unknown = check.Unknown
	Early   = check.Early
)

// A Judgement is a verdict that can say why.
type Judgement struct {
	Verdict Verdict
	// Reason is a clause in a user's words.
	Reason string
	// Steps show the reason. For an ordered use, each happens before the next. For another, they are the wait that can be
	// skipped or the place where the analysis lost track, if there is one.
	Steps world.Steps
}

// Because makes a judgement.
func Because(verdict Verdict, reason string, steps ...*world.Step) Judgement {
	return Judgement{verdict, reason, steps}
}

var unguarded = Because(Early, "nothing on this path waits for it")

// A Use is a path with its verdict.
type Use struct {
	*world.Path
	Judgement
	// Fork is the step at which the path leaves the last function that also leads to a start. It may be nil.
	Fork *world.Step
}

// Uses judges a shortest path to each step, for each scope and goroutine that reaches it, each fork and each verdict.
func (r *Readiness) Uses(steps world.Steps) []Use {
	uses, open := r.direct.uses(steps), map[*world.Step]bool{}
	for _, use := range uses {
		open[use.Step] = open[use.Step] || use.Verdict != Ordered
	}
	rest := steps.Where(func(s *world.Step) bool { return open[s] })
	uses = slices.DeleteFunc(uses, func(use Use) bool { return open[use.Step] })
	return append(uses, settle(r, func() []Use { return r.uses(rest) })...)
}

// Of returns the worst verdict on a step, whichever way it is reached. It is cheaper than Uses, and shows no path.
func (r *Readiness) Of(step *world.Step) Judgement {
	return r.answer(func(r *Readiness) Judgement { return r.of(step) })
}

// Along judges one path. It takes any way round a wait for one that may be impossible.
func (r *Readiness) Along(path *world.Path) Judgement {
	return r.answer(func(r *Readiness) Judgement { return r.along(path) })
}

// Succeeds reports whether a call of the frame can return, and not fail, before the thing is ready. The verdict is
// ordered if it cannot.
func (r *Readiness) Succeeds(frame *world.Frame) Judgement {
	return r.answer(func(r *Readiness) Judgement { return r.succeeds(frame) })
}

func (r *Readiness) answer(ask func(*Readiness) Judgement) Judgement {
	if why := ask(r.direct); why.Verdict == Ordered {
		return why
	}
	return settle(r, func() Judgement { return ask(r) })
}

func (r *Readiness) succeeds(frame *world.Frame) Judgement {
	e := r.called(&world.Step{Callee: frame}, 0)
	switch {
	case e == nil:
		return unguarded
	case e.blocks || e.fails(frame.Func):
		return e.why
	case e.doubt != nil:
		return *e.doubt
	case len(e.bypasses) > 0:
		return e.bypasses[0].doubt()
	}
	return unguarded
}

// failureOf gives the results of a test while the thing is not ready.
func failureOf(test *world.Step) answers {
	failure := flow.Failure(test)
	return answers{failure.Result: failure.Truth}
}
