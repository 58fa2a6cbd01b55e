package order

import (
	"github.com/startuplint/startuplint/internal/check"
	"github.com/startuplint/startuplint/internal/flow"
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
	// learned lists the keys of relays, oldest first.
	learned []*world.Object
	entered map[*world.Frame]Judgement
}

// Readiness returns the order that a promise gives.
func (w *Graph) Readiness(p Promise) *Readiness {
	r := &Readiness{
		Promise: p, graph: w, may: w.After(p.Waits).Relay(), waits: setOf(p.Waits), tests: setOf(p.Tests),
		runs: map[runKey]*run{}, calling: map[*world.Frame]bool{}, relays: map[*world.Object]*relayed{},
		entered: map[*world.Frame]Judgement{},
	}
	r.may.Add(p.Tests...)
	if p.Variable != nil {
		r.may.Guard(p.Variable)
	}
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

// Succeeds reports whether a call of the frame can return, and not fail, before the thing is ready. The verdict is
// ordered if it cannot.
func (r *Readiness) Succeeds(frame *world.Frame) Judgement {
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
