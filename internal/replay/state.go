package replay

import (
	"slices"

	"github.com/startuplint/startuplint/internal/ir"
	"github.com/startuplint/startuplint/internal/known"
)

// Accumulates reports whether a Write adds to what the variable holds, as a counter or a growing list does.
func (s *Step) Accumulates() bool {
	return s.Op().Has(ir.Partial) || s.Op().Role == known.Update || s.Counts()
}

// LooksUp reports whether a Read of a map is for one key.
func (s *Step) LooksUp() bool {
	if op := s.Op(); op.Role == known.Load && op.Has(ir.Tuple) {
		return true // a sync.Map
	}
	return s.Op().Class == ir.Map && slices.ContainsFunc(s.Func().Ops, func(op ir.Op) bool {
		return op.Kind == ir.Element && op.Args[0] == s.Ref && op.Args[1] != ir.None
	})
}

// Counts reports whether a Write stores something computed from the variable's old value.
func (s *Step) Counts() bool {
	found := false
	s.Func().Sources([]ir.Ref{s.Operand()}, func(ref ir.Ref) bool {
		found = found || s.Frame.At(ref).Any(func(read *Step) bool { return read.Kind == Read && read.Object == s.Object })
		return true
	})
	return found
}

// IsUsed reports whether the value of a Read does more than feed a write to the same variable.
func (w *World) IsUsed(read *Step) bool {
	c := w.Consequence(read, Verdict{})
	if c.Outcome == nil {
		return read.Siblings().Any(Is(Call))
	}
	updates := read.Frame.Steps.Any(func(s *Step) bool { return s.Kind == Write && s.Object == read.Object })
	return read.Siblings().Any(Is(Call)) || !c.Ignored() && !updates
}

// maxSetters bounds the calls between a constant and the store that it reaches.
const maxSetters = 3

// A Setting is a value that a Write can store, at the step that chooses it.
type Setting struct {
	Step  *Step
	Value ir.Ref
}

// Truth returns what is known of the value.
func (s Setting) Truth() ir.Truth { return s.Step.Func().Truth(s.Value) }

// Settings resolves the value of a Write through the setters that pass it on.
func (s *Step) Settings() []Setting { return resolveSettings(s, s.Operand(), 0) }

func resolveSettings(step *Step, value ir.Ref, depth int) []Setting {
	if value == ir.None || depth == maxSetters || step.Func().Ops[value].Kind != ir.Param {
		return []Setting{{step, value}}
	}
	var all []Setting
	for _, caller := range step.Frame.Callers {
		if caller.Via != Direct || caller.Outside() {
			continue
		}
		all = append(all, resolveSettings(caller, caller.Argument(step.Func().Ops[value].Number), depth+1)...)
	}
	if all == nil {
		return []Setting{{step, value}}
	}
	return all
}

// HeldAt returns the Lock steps whose locks the step's own frame surely holds at it.
func HeldAt(step *Step) Steps {
	if step.Outside() {
		return nil
	}
	var held Steps
	note := func(at, lock *Step) {
		releases := func(s *Step) bool { return s.Releases(lock.Object) && at.Precedes(s) && s.Precedes(step) }
		if lock.Object != nil && step.Func().Dominates(at.Ref, step.Ref) &&
			!step.Frame.Of(Unlock).Any(releases) && !step.Frame.Of(Call).Any(releases) {
			held = append(held, lock)
		}
	}
	for _, lock := range step.Frame.Of(Lock) {
		note(lock, lock)
	}
	for _, call := range step.Frame.Of(Call) {
		// A helper that only locks leaves the lock to its caller.
		if lock := call.Unwrapped(); lock.Kind == Lock {
			note(call, lock)
		}
	}
	return held
}

// Releases reports whether the step unlocks the lock, itself or through a callee that does not take it.
func (s *Step) Releases(lock *Object) bool {
	if s = s.Unwrapped(); s.Kind == Call {
		return s.Callee.Of(Unlock).Any(func(unlock *Step) bool {
			return unlock.Object == lock && !s.Callee.Of(Lock).Any(func(l *Step) bool { return l.Object == lock && l.Precedes(unlock) })
		})
	}
	return s.Kind == Unlock && (s.Object == lock || s.Object == nil)
}

// Family returns the variable with the structs that contain it and the fields inside it. A write to one changes all.
func (o *Object) Family() []*Object {
	var family []*Object
	for outer := o.Parent; outer != nil; outer = outer.Parent {
		family = append(family, outer)
	}
	for work := []*Object{o}; len(work) > 0; work = work[1:] {
		family = append(family, work[0])
		work = append(work, work[0].fields...)
	}
	return slices.DeleteFunc(family, func(member *Object) bool { return !member.listed })
}

// IsWait reports whether the step blocks for something other than time.
func (s *Step) IsWait() bool {
	return s.Kind == Await && s.Op().Class != ir.Time || s.Kind == Dequeue || s.Kind == Poll || s.Kind == WaitSync
}

// Outermost returns the variable that the object is a part of, or the object itself.
func (o *Object) Outermost() *Object {
	for o.Parent != nil {
		o = o.Parent
	}
	return o
}

// FirstValue returns the truth of what a variable holds before its first write, if that is known.
func (o *Object) FirstValue() (ir.Truth, bool) {
	if o.Empty {
		return ir.IsZero, true
	}
	return o.Initial, o.Initial != ir.Unknown
}

// Operand returns the value that a Write stores.
func (s *Step) Operand() ir.Ref {
	op := s.Op()
	if op.Kind == ir.Store {
		return op.Args[1]
	}
	if op.Kind != ir.Call || len(op.Args) < 2 {
		return ir.None
	}
	value := op.Args[len(op.Args)-1]
	if value != ir.None && s.Func().Ops[value].Kind == ir.Box {
		return s.Func().Ops[value].Args[0]
	}
	return value
}

// Stored returns the truth of the value that a Write stores. An element, even a zero one, fills its collection.
func (s *Step) Stored() ir.Truth {
	if op := s.Op(); op.Has(ir.Partial) && op.Class != ir.Other {
		return ir.NonZero
	}
	return s.Func().Truth(s.Operand())
}
