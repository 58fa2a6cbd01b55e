// Package flow tells where a value comes from and where it goes. It may import known, ir and world.
package flow

import (
	"slices"

	"github.com/startuplint/startuplint/internal/ir"
	"github.com/startuplint/startuplint/internal/known"
	"github.com/startuplint/startuplint/internal/world"
)

// An Answer gives the truth of one result of an operation.
type Answer struct {
	Result int
	Truth  ir.Truth
}

// A Consequence is what one frame does with an answer.
type Consequence struct {
	Step   *world.Step
	Answer Answer
	// Outcome is nil if the result is dropped.
	Outcome *ir.Outcome
	// Cause is the consequence in the callee that led to this one.
	Cause *Consequence
}

// Ignored reports whether the frame drops the result, or only logs it.
func (c *Consequence) Ignored() bool {
	acts := func(ref ir.Ref) bool { return !OnlyLogs(c.Step.Frame, ref) }
	return c.Outcome == nil || !slices.ContainsFunc(c.Outcome.Affected(), acts)
}

// Steps lists the steps from this consequence down to the first cause.
func (c *Consequence) Steps() world.Steps {
	var steps world.Steps
	for ; c != nil; c = c.Cause {
		steps = append(steps, c.Step)
	}
	return steps
}

// ConsequenceOf returns what the step's frame does given an answer on the step's operation.
func ConsequenceOf(step *world.Step, answer Answer) *Consequence {
	c := &Consequence{Step: step, Answer: answer}
	if step.Outside() {
		return c
	}
	if source := step.Func().Result(step.Ref, answer.Result); source != ir.None {
		c.Outcome = step.Frame.Assume(source, answer.Truth)
	}
	return c
}

// Failure returns the answer that a call has failed: an error, or else false.
func Failure(step *world.Step) Answer {
	op := step.Op()
	if op.Has(ir.Fallible) {
		return Answer{Result: int(op.Number) - 1, Truth: ir.NonZero}
	}
	if op.Class == ir.Map || op.Class == ir.Struct {
		// A factory's wait returns an answer for each informer.
		return Answer{}
	}
	return Answer{Truth: ir.IsZero}
}

// Follow visits what each frame does with an answer, from the step's own up through the callers to which it is
// returned. It goes on to a frame's callers only where visit returns true. A condition that stays false fails its poll.
func Follow(step *world.Step, answer Answer, visit func(*Consequence) bool) {
	type visited struct {
		step   *world.Step
		answer Answer
	}
	seen := map[visited]bool{}
	for work := []*Consequence{ConsequenceOf(step, answer)}; len(work) > 0; work = work[1:] {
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
			case caller.Kind != world.Call:
				continue
			case caller.Via == world.Condition && c.unsatisfied(returned):
				next = Failure(caller)
			case caller.Via != world.Direct:
				continue
			}
			if key := (visited{caller, next}); !seen[key] {
				seen[key] = true
				consequence := ConsequenceOf(caller, next)
				consequence.Cause = c
				work = append(work, consequence)
			}
		}
	}
}

// unsatisfied reports whether a poll goes on after its condition returns the answer.
func (c *Consequence) unsatisfied(returned Answer) bool {
	results := c.Step.Func().Results
	if results[0].Class != ir.Bool {
		return returned.Truth == ir.NonZero && results[returned.Result].Class == ir.Error
	}
	return c.truthOf(0) == ir.IsZero
}

// Returned returns the result through which the frame passes the answer on: an error if it surely fails, or else a
// result that the answer decides, or else one that it influences.
func (c *Consequence) Returned() (Answer, bool) {
	fn := c.Step.Func()
	best, rank := Answer{}, 0
	for i, result := range fn.Results {
		if !slices.ContainsFunc(c.Outcome.Returns(), func(r ir.Ref) bool { return c.influences(r, i) }) {
			continue
		}
		answer := Answer{i, c.truthOf(i)}
		score := 1
		switch {
		case result.Class == ir.Error && answer.Truth == ir.NonZero:
			score = 5
		case result.Class == ir.Error && answer.Truth == ir.IsZero && len(fn.Results) > 1:
			continue
		case result.Class == ir.Bool && answer.Truth != ir.Unknown:
			score = 4
		case answer.Truth != ir.Unknown:
			score = 3
		case result.Class != ir.Error:
			score = 2
		}
		if score > rank {
			best, rank = answer, score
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
	// A return that the answer selects tells the caller something only if another return differs.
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

// FollowFailure is Follow for a wait or a read that fails. It stops where a caller heeds a result that may not show the failure.
func FollowFailure(step *world.Step, answer Answer, visit func(*Consequence) bool) {
	Follow(step, answer, func(c *Consequence) bool {
		return (c.Cause == nil || c.Answer.Truth != ir.Unknown || c.ignoresError()) && visit(c) && len(c.Steps()) < maxFailureDepth+polls(c)
	})
}

func (c *Consequence) ignoresError() bool {
	return !c.Step.Outside() && c.Answer.Result == Failure(c.Step).Result && c.Step.Op().Has(ir.Fallible) && c.Ignored()
}

// polls counts the steps of a chain that only lead from a poll to its condition.
func polls(c *Consequence) int {
	return len(c.Steps().Where(func(s *world.Step) bool { return s.Via == world.Condition }))
}

// AwaitsChange reports whether the outcome keeps a loop turning that pauses or waits.
func AwaitsChange(s *world.Step, outcome *ir.Outcome) bool {
	if !s.InLoop() {
		return false
	}
	pauses := s.Frame.Steps.Where(func(pause *world.Step) bool {
		return (pause.Kind == world.Sleep || pause.Kind == world.Await && pause.Op().Kind == ir.Call) && !outcome.Skips(pause.Ref)
	})
	if len(pauses) == 0 {
		return false
	}
	loop, ok := s.Func().LoopAround(s.Ref)
	return ok && slices.ContainsFunc(loop.Exits(), outcome.Depends) && pauses.Any(func(pause *world.Step) bool { return loop.Holds(pause.Ref) })
}

// FollowsFailure reports whether a step lies in the branch that handles an error.
func FollowsFailure(step *world.Step) bool {
	fn := step.Func()
	isFailed := func(value ir.Ref) bool {
		return value != ir.None && fn.Ops[value].Class == ir.Error && fn.TruthAt(value, step.Ref) == ir.NonZero
	}
	return slices.ContainsFunc(fn.Conditions(step.Ref), func(cond ir.Ref) bool {
		return fn.Ops[cond].Formula != known.Absent && slices.ContainsFunc(fn.Ops[cond].Args, isFailed)
	})
}
