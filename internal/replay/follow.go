package replay

import (
	"slices"

	"github.com/startuplint/startuplint/internal/ir"
)

// A Verdict gives the truth of one result of an operation.
type Verdict struct {
	Result int
	Truth  ir.Truth
}

// A Consequence is what one frame does with a verdict.
type Consequence struct {
	Step    *Step
	Verdict Verdict
	// Outcome is nil if the result is dropped.
	Outcome *ir.Outcome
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
	fn     *ir.Func
	source ir.Ref
	truth  ir.Truth
}

// Assume is summary.Func.Assume with a cache.
func (w *World) Assume(fn *ir.Func, source ir.Ref, truth ir.Truth) *ir.Outcome {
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
	if source := step.Func().Result(step.Ref, verdict.Result); source != ir.None {
		c.Outcome = w.Assume(step.Func(), source, verdict.Truth)
	}
	return c
}

// Failure returns the verdict that a call has failed: an error, or else false.
func Failure(step *Step) Verdict {
	op := step.Op()
	if op.Has(ir.Fallible) {
		return Verdict{Result: int(op.Number) - 1, Truth: ir.NonZero}
	}
	if op.Class == ir.Map || op.Class == ir.Struct {
		// A factory's wait returns a verdict for each informer.
		return Verdict{}
	}
	return Verdict{Truth: ir.IsZero}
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
	if results[0].Class != ir.Bool {
		return returned.Truth == ir.NonZero && results[returned.Result].Class == ir.Error
	}
	return c.truthOf(0) == ir.IsZero
}

// Returned returns the result through which the frame passes the verdict on: an error if it surely fails, or else a
// result that the verdict decides, or else one that it influences.
func (c *Consequence) Returned() (Verdict, bool) {
	fn := c.Step.Func()
	best, rank := Verdict{}, 0
	for i, result := range fn.Results {
		if !slices.ContainsFunc(c.Outcome.Returns(), func(r ir.Ref) bool { return c.influences(r, i) }) {
			continue
		}
		verdict := Verdict{i, c.truthOf(i)}
		score := 1
		switch {
		case result.Class == ir.Error && verdict.Truth == ir.NonZero:
			score = 5
		case result.Class == ir.Error && verdict.Truth == ir.IsZero && len(fn.Results) > 1:
			continue
		case result.Class == ir.Bool && verdict.Truth != ir.Unknown:
			score = 4
		case verdict.Truth != ir.Unknown:
			score = 3
		case result.Class != ir.Error:
			score = 2
		}
		if score > rank {
			best, rank = verdict, score
		}
	}
	return best, rank > 0
}

func (c *Consequence) influences(ret ir.Ref, result int) bool {
	fn := c.Step.Func()
	value := fn.Ops[ret].Args[result]
	if c.Outcome.Depends(value) {
		return true
	}
	// A return that the verdict selects tells the caller something only if another return differs.
	return c.Outcome.Controls(ret) && slices.ContainsFunc(fn.Returns(), func(other ir.Ref) bool {
		return c.Outcome.Controls(other) && other != ret &&
			(fn.Truth(value) == ir.Unknown || fn.Truth(value) != fn.Truth(fn.Ops[other].Args[result]))
	})
}

// truthOf returns the truth on which all returns agree for one result.
func (c *Consequence) truthOf(result int) ir.Truth {
	truth := ir.Unknown
	for i, ret := range c.Outcome.Returns() {
		theirs := c.Outcome.TruthAt(c.Step.Func().Ops[ret].Args[result], ret)
		if i > 0 && theirs != truth {
			return ir.Unknown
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
		return (c.Cause == nil || c.Verdict.Truth != ir.Unknown) && visit(c) && len(c.Steps()) < maxFailureDepth+polls(c)
	})
}

// polls counts the steps of a chain that only lead from a poll to its condition.
func polls(c *Consequence) int {
	return len(c.Steps().Where(func(s *Step) bool { return s.Via == Condition }))
}
