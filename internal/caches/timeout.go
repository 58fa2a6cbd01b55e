package caches

import (
	"slices"

	"github.com/startuplint/startuplint/internal/flow"
	"github.com/startuplint/startuplint/internal/ir"
	"github.com/startuplint/startuplint/internal/order"
	"github.com/startuplint/startuplint/internal/world"
)

// A Lapse is a start whose informers stop when the timeout of their first sync ends.
type Lapse struct {
	// Wait is what the timeout is meant for, and Use relies on the informer afterwards.
	Start, Wait, Use *world.Step
}

// Lapse returns such a start of the informer, if there is one.
func (c *Cache) Lapse() (Lapse, bool) {
	for _, start := range c.Starts {
		timeout := start.Deadline
		if timeout == nil || c.boundsMore(timeout) {
			continue
		}
		wait := c.Graph.Steps(world.WaitSync).Where(func(s *world.Step) bool { return s.Deadline == timeout }).First()
		if use := c.lastingUse(timeout); wait != nil && use != nil {
			return Lapse{start, wait, use}, true
		}
	}
	return Lapse{}, false
}

// boundsMore reports whether the timeout ends other work too, as the deadline of a whole job does.
func (c *Cache) boundsMore(timeout *world.Object) bool {
	bounded := func(s *world.Step) bool { return s.Via == world.Repeated && s.Deadline == timeout }
	return c.Graph.Steps(world.Call).Any(bounded) || timeout.Steps.Any(world.Is(world.Await))
}

// lastingUse returns a use of the informer that can outlive the function which set the timeout.
func (c *Cache) lastingUse(timeout *world.Object) *world.Step {
	owner := timeout.Made.Func()
	for _, read := range c.Graph.Paths(c.Reads) {
		if HandlerOf(read) == nil && (read.Launch != nil && !read.Launch.Has(isJoined) || read.Has(recurs) ||
			!read.Has(func(s *world.Step) bool { return s.Func() == owner })) {
			return read.Step
		}
	}
	if len(c.ReturnedBy) > 0 {
		return c.ReturnedBy[0].Steps[0]
	}
	return c.Steps.Of(world.AddHandler).First()
}

func isJoined(step *world.Step) bool { return step.Kind == world.Launch && step.Object != nil }

// An IgnoredWait can time out, and the program goes on as if it had not.
type IgnoredWait struct {
	// Timed is the wait, and Dropped the step whose result is dropped or only logged.
	Timed, Dropped *world.Step
	// Reads follow it, and no other wait protects them.
	Reads []*world.Path
}

// IgnoredWaits lists the waits for the informer whose timeout is ignored.
func (c *Cache) IgnoredWaits() (ignored []IgnoredWait) {
	for _, sync := range c.Syncs {
		if timer := quietTimerBeside(sync); timer != nil {
			ignored = append(ignored, IgnoredWait{sync, timer, c.readsAround(sync, timer)})
			continue
		}
		flow.FollowFailure(sync, flow.Failure(sync), func(result *flow.Consequence) bool {
			if result.Step.Outside() || !result.Ignored() {
				return result.Outcome != nil
			}
			if timed := result.Steps().Where(hasDeadline).First(); timed != nil {
				ignored = append(ignored, IgnoredWait{timed, result.Step, c.readsAfter(result)})
			}
			return false
		})
	}
	return ignored
}

func hasDeadline(step *world.Step) bool {
	return step.Siblings().Any(func(s *world.Step) bool {
		return (s.Kind == world.WaitSync || s.Kind == world.Poll) && s.Deadline != nil && s.Deadline.Expires()
	})
}

func (c *Cache) readsAfter(ignored *flow.Consequence) []*world.Path {
	after := c.Graph.After(world.Steps{ignored.Step})
	return slices.DeleteFunc(c.EarlyWithout(ignored.Steps()...), func(read *world.Path) bool {
		constructed := read.Scope.Constructor != nil && after.Passes(read.Scope.Constructor)
		return !constructed && !read.Has(after.Covers)
	})
}

// quietTimerBeside returns the case of a wait's select that fires on a timeout and only logs that, or nil.
func quietTimerBeside(wait *world.Step) *world.Step {
	if wait.Outside() || !wait.Op().Has(ir.Selected) {
		return nil
	}
	return wait.Frame.Steps.Of(world.Sleep, world.Await).Where(func(other *world.Step) bool {
		expires := other.Op().Class == ir.Time || other.Object != nil && other.Object.IsDeadline
		return expires && wait.Func().InOneSelect(wait.Ref, other.Ref) && flow.OnlyLogsAfter(other)
	}).First()
}

// readsAround returns the reads that nothing but one case of a select holds back.
func (c *Cache) readsAround(wait, timer *world.Step) []*world.Path {
	after := c.Graph.After(world.Steps{timer})
	return slices.DeleteFunc(c.EarlyWithout(wait), func(read *world.Path) bool {
		return !read.Has(after.Covers) || c.Graph.Readiness(c.promise()).Along(read).Verdict == order.Ordered
	})
}
