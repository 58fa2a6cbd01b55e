package caches

import (
	"slices"

	"github.com/startuplint/startuplint/internal/flow"
	"github.com/startuplint/startuplint/internal/ir"
	"github.com/startuplint/startuplint/internal/known"
	"github.com/startuplint/startuplint/internal/order"
	"github.com/startuplint/startuplint/internal/world"
)

// An AbandonedWait is a goroutine's one chance to make the program healthy. After a timeout the cache goes on and syncs,
// and nothing says so.
type AbandonedWait struct {
	// Timed is the wait, and GivenUp the step whose failure ends the goroutine.
	Timed, GivenUp *world.Step
	// Health is the report that is then never made.
	Health *world.Step
}

// AbandonedWaits lists those of a world.
func AbandonedWaits(w *order.Graph) (abandoned []AbandonedWait) {
	for _, wait := range w.Paths(w.Steps(world.WaitSync).Where(hasDeadline)) {
		if wait.Launch == nil || wait.Has(isTriedAgain) {
			continue
		}
		flow.FollowFailure(wait.Step, flow.Failure(wait.Step), func(timeout *flow.Consequence) bool {
			if timeout.Outcome == nil {
				return false
			}
			if _, returned := timeout.Returned(); returned {
				return true
			}
			if lost := lostHealth(w, timeout); lost != nil && !reacts(timeout) {
				abandoned = append(abandoned, AbandonedWait{wait.Step, timeout.Step, lost})
			}
			return false
		})
	}
	return abandoned
}

func isTriedAgain(step *world.Step) bool {
	return step.InLoop() || step.IsOnDemand() || step.Via == world.Repeated
}

// lostHealth returns the program's only report of good health, if a timeout undoes it.
func lostHealth(w *order.Graph, timeout *flow.Consequence) *world.Step {
	for _, step := range timeout.Step.Frame.Steps {
		var reports world.Steps
		switch {
		case step.Kind == world.Write && isServedFlag(step.Object):
			reports = step.Object.Steps.Of(world.Write).Where(func(s *world.Step) bool { return s.Stored() != ir.IsZero })
		case step.Kind == world.Publish:
			reports = w.Steps(world.Publish).Where(saysServing)
		}
		undone := timeout.Outcome.Skips(step.Ref) || step.Kind == world.Write && timeout.Outcome.Truth(step.Operand()) == ir.IsZero
		if undone && len(reports) > 0 && !reports.Any(func(other *world.Step) bool { return other.Op() != step.Op() }) {
			return step
		}
	}
	return nil
}

func isServedFlag(flag *world.Object) bool {
	readers := world.Above(flag.Steps.Of(world.Read), world.IsCall)
	for frame := range readers {
		if frame.Callers.Any(func(caller *world.Step) bool { return caller.Via == world.Request }) {
			return !flag.Leaked && !flag.Steps.Of(world.Write).Any(func(s *world.Step) bool {
				return s.Operand() == ir.None || s.Func().Ops[s.Operand()].Class != ir.Bool
			})
		}
	}
	return false
}

func saysServing(step *world.Step) bool {
	status := flow.TermAt(step).Operand(-1)
	return known.SetsHealth(step.Op().Name) && (status.Ref == ir.None || status.Op().Kind != ir.Const || known.IsServing(status.Op().Number))
}

// reacts reports whether a timeout leads to anything but a log line and the bad news: an exit, a signal or another wait.
func reacts(timeout *flow.Consequence) bool {
	return slices.ContainsFunc(timeout.Step.Frame.Steps, func(step *world.Step) bool {
		isNews := step.Kind == world.Read || step.Kind == world.Write || known.SetsHealth(step.Op().Name)
		return !isNews && timeout.Outcome.Reaches(step.Ref) && timeout.Outcome.Controls(step.Ref)
	}) || len(timeout.Outcome.Returns()) == 0
}
