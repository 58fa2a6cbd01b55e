package caches

import (
	"slices"

	"github.com/startuplint/startuplint/internal/flow"
	"github.com/startuplint/startuplint/internal/ir"
	"github.com/startuplint/startuplint/internal/known"
	"github.com/startuplint/startuplint/internal/world"
)

// OwnWrite returns a write of the cached kind that always comes before the read in the same function.
func OwnWrite(read *world.Step) *world.Step {
	return read.Frame.Steps.Where(func(step *world.Step) bool {
		return read.Func().Dominates(step.Ref, read.Ref) && step.Reaches(func(s *world.Step) bool {
			return s.Kind == world.Publish && !known.IsDeletion(s.Op().Name) && writesKind(s, read.Informer.Resource)
		})
	}).First()
}

// DeletesOnMiss returns a deletion that runs only if the read misses, with no live read in between.
func DeletesOnMiss(read *world.Step) *world.Step {
	missed := flow.ConsequenceOf(read, Miss(read))
	if missed.Outcome == nil {
		return nil
	}
	found := flow.ConsequenceOf(read, flow.Answer{Result: missed.Answer.Result, Truth: missed.Answer.Truth.Not()})
	return read.Frame.Of(world.Publish).Where(func(s *world.Step) bool {
		return known.IsDeletion(s.Op().Name) && missed.Outcome.Reaches(s.Ref) && found.Outcome.Skips(s.Ref) &&
			!slices.ContainsFunc(read.Func().Ops[read.Ref+1:max(read.Ref+1, s.Ref)], func(op ir.Op) bool { return op.Role == known.APIRead })
	}).First()
}
