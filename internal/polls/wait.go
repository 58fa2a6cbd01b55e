// Package polls finds the places where a program waits on a clock, and tells what each waits for, how long it can last
// and whom it holds up. It may import order and what that may.
package polls

import (
	"slices"
	"time"

	"github.com/startuplint/startuplint/internal/flow"
	"github.com/startuplint/startuplint/internal/ir"
	"github.com/startuplint/startuplint/internal/known"
	"github.com/startuplint/startuplint/internal/order"
	"github.com/startuplint/startuplint/internal/world"
)

// A Wait is a step that can block its caller for a while.
type Wait struct {
	*world.Step
	Form Form
	Span

	*survey
	// conditions are the values in the step's frame that end the wait.
	conditions []ir.Ref
	// awaited holds, for the form Signal, the steps that block until the signal comes.
	awaited world.Steps
	// timer is the timeout that ends the wait, if that is known.
	timer *world.Object
	// condition caches Condition.
	condition *Condition
}

// A Form is a way to wait.
type Form uint8

// The forms.
const (
	// Poll repeats a question until the answer changes.
	Poll Form = iota
	// Retry repeats an operation that failed.
	Retry
	// Pacing is a sleep in a loop that has no condition to wait for.
	Pacing
	// Sleep pauses once.
	Sleep
	// Signal is a select on a channel and a timer.
	Signal
	// Cache is a library's wait for informers.
	Cache
	// Gate is a wait on a gate, whose budget all callers share.
	Gate
)

// A Span tells how long a wait can last.
type Span struct {
	Limit Limit
	// Worst is the time after which the wait ends, and Interval its pause. Each is 0 if it is not a constant.
	Worst, Interval time.Duration
}

// CanTake reports whether the wait is known to be able to last as long as that. A limit that is not a constant is taken
// to allow for ten pauses.
func (s Span) CanTake(long time.Duration) bool {
	if s.Limit == Timed && s.Worst == 0 {
		return 10*s.Interval >= long
	}
	return s.Limit != Timed || s.Worst >= long
}

// A Limit is what ends a wait that is never satisfied.
type Limit uint8

// The limits.
const (
	// Timed waits have a timeout or a number of turns.
	Timed Limit = iota
	// Cancelled waits end only with the caller's context or stop channel.
	Cancelled
	// Endless waits do not end.
	Endless
)

// Verb says what the wait does, in a message.
func (w *Wait) Verb() string {
	verb := [...]string{
		Poll: "polls", Retry: "retries with pauses", Pacing: "sleeps in a loop", Sleep: "sleeps", Signal: "waits",
		Cache: "waits for a cache", Gate: "waits on a new gate",
	}[w.Form]
	switch {
	case w.Worst <= 0:
		return verb
	case w.Form == Sleep:
		return verb + " for " + w.Worst.String()
	}
	return verb + " for up to " + w.Worst.String()
}

// Is reports whether the wait has one of the forms.
func (w *Wait) Is(forms ...Form) bool { return slices.Contains(forms, w.Form) }

// stack returns the stack that is only the wait itself.
func (w *Wait) stack() *flow.Stack { return &flow.Stack{Step: w.Step} }

// A site is an operation in the source, whichever frame plays it.
type site struct {
	fn  *ir.Func
	ref ir.Ref
}

func siteOf(step *world.Step) site { return site{step.Func(), step.Ref} }

// A survey holds what all the waits of a world share.
type survey struct {
	graph *order.Graph
	// twins holds the steps of each wait in the source, and passed the order that they give.
	twins  map[site]world.Steps
	passed map[site]*order.Readiness
	// shared holds the functions that are called from more than one place. It is filled on first use.
	shared map[*ir.Func]bool
}

// Find returns the waits of a world. Each list is one wait in the source, in every frame of its function.
func Find(graph *order.Graph) (sites [][]*Wait) {
	s := &survey{graph: graph, twins: map[site]world.Steps{}, passed: map[site]*order.Readiness{}}
	index := map[site]int{}
	for _, step := range slices.Concat(graph.Steps(world.Poll), graph.Steps(world.WaitSync), graph.Steps(world.Sleep), graph.Steps(world.Await)) {
		w := classify(step)
		if w == nil {
			continue
		}
		at := siteOf(step)
		if s.twins[at] == nil {
			index[at], sites = len(sites), append(sites, nil)
		}
		w.survey, s.twins[at], sites[index[at]] = s, append(s.twins[at], step), append(sites[index[at]], w)
	}
	return sites
}

func classify(step *world.Step) *Wait {
	switch {
	case step.Outside():
		return nil
	case step.Kind == world.Poll:
		return libraryPoll(step)
	case step.Kind == world.WaitSync:
		return syncWait(step)
	case step.Op().Has(ir.Selected) && !step.InLoop():
		return timedSelect(step)
	case step.Kind == world.Sleep:
		return pause(step)
	}
	return nil
}

func timeout(step *world.Step) time.Duration {
	if step.Deadline == nil {
		return 0
	}
	return time.Duration(step.Deadline.Duration)
}

func syncWait(step *world.Step) *Wait {
	if step.Op().Kind != ir.Call || step.Siblings().Of(world.WaitSync)[0] != step {
		return nil
	}
	w := &Wait{Step: step, Form: Cache, Span: Span{Worst: timeout(step)}, conditions: butChannels(step.Func(), step.Op().Args), timer: step.Deadline}
	if step.Deadline == nil {
		w.Limit = Cancelled
	}
	if step.Informer != nil && step.Informer.Gate {
		w.Form, w.conditions = Gate, nil
	}
	return w
}

func butChannels(fn *ir.Func, values []ir.Ref) []ir.Ref {
	return slices.DeleteFunc(slices.Clone(values), func(v ir.Ref) bool { return v == ir.None || fn.Ops[v].Class == ir.Channel })
}

func libraryPoll(step *world.Step) *Wait {
	conditions := step.Siblings().Of(world.Call)
	if conditions.Any(endsAtOnce) {
		return nil
	}
	w := &Wait{Step: step, Span: librarySpan(step), timer: step.Deadline}
	for _, arg := range step.Op().Args {
		if arg != ir.None && step.Func().Ops[arg].Class == ir.Function {
			w.conditions = append(w.conditions, arg)
		}
	}
	if step.Op().Role == known.Retry || conditions.Any(func(call *world.Step) bool { return retriesAsCondition(call.Callee) }) {
		w.Form = Retry
	}
	return w
}

func librarySpan(step *world.Step) Span {
	fn, op := step.Func(), step.Op()
	span := Span{Worst: timeout(step)}
	if i := known.IntervalArgument(op.Name); i >= 0 && i < len(op.Args) {
		span.Interval = time.Duration(constant(fn, op.Args[i]))
	}
	i := known.TimeoutArgument(op.Name)
	switch hasZeroTimeout := i >= 0 && i < len(op.Args) && fn.Truth(op.Args[i]) == ir.IsZero; {
	case known.NeverGivesUp(op.Name, hasZeroTimeout):
		span.Limit = Endless
	case step.Deadline == nil && known.EndsWithCaller(op.Name):
		span.Limit = Cancelled
	}
	return span
}

// constant returns the number that a value is, or 0.
func constant(fn *ir.Func, value ir.Ref) int64 {
	if value == ir.None || fn.Ops[value].Kind != ir.Const {
		return 0
	}
	return fn.Ops[value].Number
}

// endsAtOnce reports whether a poll's condition is always either satisfied or fails, so that it is never asked twice.
func endsAtOnce(condition *world.Step) bool {
	fn := condition.Callee.Func
	if len(fn.Results) != 2 || fn.Results[0].Class != ir.Bool {
		return false
	}
	return !slices.ContainsFunc(fn.Returns(), func(ret ir.Ref) bool {
		results := fn.Ops[ret].Args
		return fn.TruthAt(results[0], ret) != ir.NonZero && fn.TruthAt(results[1], ret) != ir.NonZero
	})
}
