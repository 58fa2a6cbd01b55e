package replay

import (
	"slices"

	"github.com/startuplint/startuplint/internal/summary"
)

// A Verdict gives the truth of one result of an operation.
type Verdict struct {
	Result int
	Truth  summary.Truth
}

// A Consequence is what one frame does with a verdict.
type Consequence struct {
	Step    *Step
	Verdict Verdict
	// Outcome is nil if the result is dropped.
	Outcome *summary.Outcome
	// Cause is the consequence in the callee that led to this one.
	Cause *Consequence
}

// Ignored reports whether the frame drops the result, or only logs it.
func (c *Consequence) Ignored() bool { return c.Outcome == nil || c.Outcome.Ignored() }

// Steps lists the steps from this consequence down to the first cause.
func (c *Consequence) Steps() Steps {
	var steps Steps
	for ; c != nil; c = c.Cause {
		steps = append(steps, c.Step)
	}
	return steps
}

type assumption struct {
	fn     *summary.Func
	source summary.Ref
	truth  summary.Truth
}

// Assume is summary.Func.Assume with a cache.
func (w *World) Assume(fn *summary.Func, source summary.Ref, truth summary.Truth) *summary.Outcome {
	key := assumption{fn, source, truth}
	if w.outcomes[key] == nil {
		w.outcomes[key] = fn.Assume(source, truth)
	}
	return w.outcomes[key]
}

// Consequence returns what the step's frame does given a verdict on the step's operation.
func (w *World) Consequence(step *Step, verdict Verdict) *Consequence {
	c := &Consequence{Step: step, Verdict: verdict}
	if step.Outside() {
		return c
	}
	if source := step.Func().Result(step.Ref, verdict.Result); source != summary.None {
		c.Outcome = w.Assume(step.Func(), source, verdict.Truth)
	}
	return c
}

// Failure returns the verdict that a call has failed: an error, or else false.
func Failure(step *Step) Verdict {
	op := step.Op()
	if op.Has(summary.Fallible) {
		return Verdict{Result: int(op.Number) - 1, Truth: summary.NonZero}
	}
	if op.Class == summary.Map || op.Class == summary.Struct {
		// A factory's wait returns a verdict for each informer.
		return Verdict{}
	}
	return Verdict{Truth: summary.IsZero}
}

// Follow visits what each frame does with a verdict, from the step's own up through the callers to which it is
// returned. It goes on to a frame's callers only where visit returns true. A condition that stays false fails its poll.
func (w *World) Follow(step *Step, verdict Verdict, visit func(*Consequence) bool) {
	type visited struct {
		step    *Step
		verdict Verdict
	}
	seen := map[visited]bool{}
	for work := []*Consequence{w.Consequence(step, verdict)}; len(work) > 0; work = work[1:] {
		c := work[0]
		if !visit(c) || c.Outcome == nil {
			continue
		}
		returned, ok := c.Returned()
		if !ok {
			continue
		}
		for _, caller := range c.Step.Frame.Callers {
			next := returned
			switch {
			case caller.Kind != Call:
				continue
			case caller.Via == Condition && c.unsatisfied(returned):
				next = Failure(caller)
			case caller.Via != Direct:
				continue
			}
			if key := (visited{caller, next}); !seen[key] {
				seen[key] = true
				consequence := w.Consequence(caller, next)
				consequence.Cause = c
				work = append(work, consequence)
			}
		}
	}
}

// unsatisfied reports whether a poll goes on after its condition returns the verdict.
func (c *Consequence) unsatisfied(returned Verdict) bool {
	results := c.Step.Func().Results
	if results[0].Class != summary.Bool {
		return returned.Truth == summary.NonZero && results[returned.Result].Class == summary.Error
	}
	return c.truthOf(0) == summary.IsZero
}

// Returned returns the result through which the frame passes the verdict on: an error if it surely fails, or else a
// result that the verdict decides, or else one that it influences.
func (c *Consequence) Returned() (Verdict, bool) {
	fn := c.Step.Func()
	best, rank := Verdict{}, 0
	for i, result := range fn.Results {
		if !slices.ContainsFunc(c.Outcome.Returns(), func(r summary.Ref) bool { return c.influences(r, i) }) {
			continue
		}
		verdict := Verdict{i, c.truthOf(i)}
		score := 1
		switch {
		case result.Class == summary.Error && verdict.Truth == summary.NonZero:
			score = 5
		case result.Class == summary.Error && verdict.Truth == summary.IsZero && len(fn.Results) > 1:
			continue
		case result.Class == summary.Bool && verdict.Truth != summary.Unknown:
			score = 4
		case verdict.Truth != summary.Unknown:
			score = 3
		case result.Class != summary.Error:
			score = 2
		}
		if score > rank {
			best, rank = verdict, score
		}
	}
	return best, rank > 0
}

func (c *Consequence) influences(ret summary.Ref, result int) bool {
	fn := c.Step.Func()
	value := fn.Ops[ret].Args[result]
	if c.Outcome.Depends(value) {
		return true
	}
	// A return that the verdict selects tells the caller something only if another return differs.
	return c.Outcome.Controls(ret) && slices.ContainsFunc(fn.Returns(), func(other summary.Ref) bool {
		return c.Outcome.Controls(other) && other != ret &&
			(fn.Truth(value) == summary.Unknown || fn.Truth(value) != fn.Truth(fn.Ops[other].Args[result]))
	})
}

// truthOf returns the truth on which all returns agree for one result.
func (c *Consequence) truthOf(result int) summary.Truth {
	truth := summary.Unknown
	for i, ret := range c.Outcome.Returns() {
		theirs := c.Outcome.TruthAt(c.Step.Func().Ops[ret].Args[result], ret)
		if i > 0 && theirs != truth {
			return summary.Unknown
		}
		truth = theirs
	}
	return truth
}

// maxFailureDepth bounds the calls through which a failure is followed. Farther up it is one of many.
const maxFailureDepth = 4

// FollowFailure is Follow for a wait or a read that fails. It stops where a caller cannot be sure to see the failure.
func (w *World) FollowFailure(step *Step, verdict Verdict, visit func(*Consequence) bool) {
	w.Follow(step, verdict, func(c *Consequence) bool {
		return (c.Cause == nil || c.Verdict.Truth != summary.Unknown) && visit(c) && len(c.Steps()) < maxFailureDepth+polls(c)
	})
}

// polls counts the steps of a chain that only lead from a poll to its condition.
func polls(c *Consequence) int {
	return len(c.Steps().Where(func(s *Step) bool { return s.Via == Condition }))
}
