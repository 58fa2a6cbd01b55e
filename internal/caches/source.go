package caches

import (
	"slices"

	"github.com/startuplint/startuplint/internal/ir"
	"github.com/startuplint/startuplint/internal/order"
	"github.com/startuplint/startuplint/internal/world"
)

// heldAtSource finds that a goroutine waits for the informer and then starts a source of work. That may well be all that
// leads to the use, but work cannot be followed from its source.
func (j *judge) heldAtSource(use *world.Path) (order.Judgement, bool) {
	if HandlerOf(use) != nil {
		return order.Judgement{}, false
	}
	for _, wait := range j.source() {
		running := wait.Scope == use.Scope || wait.Scope == use.Scope.Constructor || j.StartsOnlyIn(wait.Scope)
		if running && !use.Has(func(s *world.Step) bool { return s == wait.Goroutine() }) {
			return order.Because(order.Unknown, wait.Step.Func().ShortName()+" waits for it and then starts a source of work, "+
				"which may be all that leads to this use", wait.Step), true
		}
	}
	return order.Judgement{}, false
}

func (j *judge) findSources() []*world.Path {
	return slices.DeleteFunc(slices.Clone(j.waitPaths()), func(wait *world.Path) bool {
		return wait.Launch == nil || !following(wait).Any(startsWork)
	})
}

// startsWork reports whether a step starts informers, or sends more than the outcome of the wait.
func startsWork(step *world.Step) bool {
	if op := step.Op(); op.Kind == ir.Send && op.Args[1] != ir.None {
		class := step.Func().Ops[op.Args[1]].Class
		return class != ir.Error && class != ir.Bool
	}
	return step.Kind == world.Start
}

// goesOn reports whether a wait on a goroutine of its own holds anything back that other code can notice.
func (j *judge) goesOn(wait *world.Path) bool {
	if slices.Contains(j.Presence, wait.Step) && !j.StartsOnlyIn(wait.Scope) {
		return false
	}
	acts := world.Is(world.Launch, world.Offer, world.Unseen, world.Serve, world.Publish, world.Signal)
	return following(wait).Any(func(s *world.Step) bool { return acts(s) && !s.Op().Has(ir.Deferred) })
}

// maxSourceDepth bounds the calls between a wait and the work that it is taken to hold back. Any long enough chain of
// calls sends or starts something.
const maxSourceDepth = 3

// following lists what the goroutine of a wait does next.
func following(wait *world.Path) (steps world.Steps) {
	for _, at := range wait.Local() {
		steps = append(steps, at.Frame.Steps.Where(at.Precedes)...)
	}
	for depth, done := 0, 0; depth < maxSourceDepth; depth++ {
		calls := steps[done:]
		done = len(steps)
		for _, call := range calls {
			if call.Callee != nil && call.Via != world.Once {
				steps = append(steps, call.Callee.Steps...)
			}
		}
	}
	return steps
}
