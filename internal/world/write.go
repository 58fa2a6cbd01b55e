package world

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
	if s.counts == ir.Unknown {
		s.counts = ir.IsZero
		s.Func().Sources([]ir.Ref{s.Operand()}, func(ref ir.Ref) bool {
			if s.Frame.At(ref).Any(func(read *Step) bool { return read.Kind == Read && read.Object == s.Object }) {
				s.counts = ir.NonZero
			}
			return s.counts == ir.IsZero
		})
	}
	return s.counts == ir.NonZero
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

// IsOnlyRaised reports whether the program sets a field, and only ever to constants other than zero.
func (w *World) IsOnlyRaised(field *ir.Op) bool {
	if w.raised == nil {
		w.raised = w.raisedFields()
	}
	return w.raised[fieldName{field.Type, field.Name}]
}

type fieldName struct{ owner, name string }

// raisedFields answers IsOnlyRaised for every field that is written.
func (w *World) raisedFields() map[fieldName]bool {
	raised, seen := map[fieldName]bool{}, map[*ir.Func]bool{}
	for _, frame := range w.Frames {
		fn := frame.Func
		for ref := 0; ref < len(fn.Ops) && !seen[fn]; ref++ {
			if address := fn.Written(ir.Ref(ref)); address != ir.None {
				op, field := &fn.Ops[ref], fieldName{fn.Ops[address].Type, fn.Ops[address].Name}
				soFar, isListed := raised[field]
				raised[field] = (soFar || !isListed) && op.Kind == ir.Store && fn.Truth(op.Args[1]) == ir.NonZero
			}
		}
		seen[fn] = true
	}
	return raised
}

// IsSuperseded reports whether the variable was made in a frame that has since been played anew. What that frame wrote
// to it is not listed.
func (o *Object) IsSuperseded() bool { return o.Made != nil && !o.Made.Frame.indexed }
