package caches

import (
	"slices"

	"github.com/startuplint/startuplint/internal/flow"
	"github.com/startuplint/startuplint/internal/ir"
	"github.com/startuplint/startuplint/internal/order"
	"github.com/startuplint/startuplint/internal/world"
)

// A Swallowed wait is a failed wait, or a "not synced" error, that a function turns into an answer.
type Swallowed struct {
	// Sync is the wait or the test, and Consequence is what the function does with its failure.
	Sync *world.Step
	*flow.Consequence
	// Made returns the made-up value. It is nil where the function goes on with a gate's zero value.
	Made *world.Step
	// Value names what is made up.
	Value string
}

// SwallowedWaits lists the swallowed waits of a program.
func SwallowedWaits(w *order.Graph) (all []Swallowed) {
	for _, sync := range slices.Concat(w.Steps(world.TestSync), w.Steps(world.WaitSync)) {
		flow.FollowFailure(sync, flow.Failure(sync), func(c *flow.Consequence) bool {
			if c.Step.Outside() {
				return true
			}
			s := Swallowed{Sync: sync, Consequence: c}
			if s.Made = flow.MadeUp(c, s.isWanted); s.Made == nil && !s.dropsGateError(w) {
				return true
			}
			s.Value = s.valueName()
			all = append(all, s)
			return false
		})
	}
	return all
}

// OfGate reports whether it is a gate that is waited for.
func (s Swallowed) OfGate() bool { return s.Sync.Informer != nil && s.Sync.Informer.Gate }

// Reads lists the reads of caches that the function makes.
func (s Swallowed) Reads() (reads world.Steps) {
	s.Step.Frame.Reaches(func(step *world.Step) bool {
		if step.Kind == world.Get || step.Kind == world.List {
			reads = append(reads, step)
		}
		return false
	})
	return reads
}

// returnsValue reports whether the failed call would have returned a value beside its error.
func (s Swallowed) returnsValue() bool {
	return s.Step.Op().Has(ir.Tuple) && s.Step.Op().Has(ir.Fallible)
}

// isWanted reports whether a type is that of what the function was to get.
func (s Swallowed) isWanted(typeName string) bool {
	op := s.Step.Op()
	if s.returnsValue() && typeName == op.Type && s.Step.Func().Results[0].Class == op.Class {
		return s.OfGate() || typeName != ""
	}
	return typeName != "" && s.Reads().Any(func(read *world.Step) bool { return read.Informer.Resource == typeName })
}

func (s Swallowed) dropsGateError(w *order.Graph) bool {
	if !s.OfGate() || !s.returnsValue() || s.Cause != nil || !s.Ignored() || s.Step.Func().Result(s.Step.Ref, 0) == ir.None {
		return false
	}
	syncs := s.Sync.Informer.Steps.Of(world.TestSync, world.WaitSync).Where(func(other *world.Step) bool {
		return other.Op().Kind == ir.Receive || !flow.ConsequenceOf(other, flow.Failure(other)).Ignored()
	})
	return w.Readiness(order.Promise{Waits: syncs.Of(world.WaitSync), Tests: syncs.Of(world.TestSync)}).Of(s.Sync).Verdict == order.Early
}

func (s Swallowed) valueName() string {
	name := "value"
	if op := s.Step.Op(); op.Type != "" && s.returnsValue() {
		name = ir.ShortName(op.Type)
	} else if s.Made != nil && s.Step.Func().Results[0].Type != "" {
		name = ir.ShortName(s.Step.Func().Results[0].Type)
	}
	if s.Made != nil && s.Step.Func().Results[0].Class == ir.Slice {
		name += " list"
	}
	return name
}
