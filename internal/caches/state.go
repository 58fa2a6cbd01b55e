package caches

import (
	"slices"

	"github.com/startuplint/startuplint/internal/flow"
	"github.com/startuplint/startuplint/internal/ir"
	"github.com/startuplint/startuplint/internal/world"
)

// A State is a variable, or a store without an informer, that the program fills itself.
type State struct {
	Name string
	// Variable is nil for a store.
	Variable *world.Object
	// Writes are the steps that put something in it.
	Writes, Reads world.Steps
	// Made is where it is made, if that is known.
	Made *world.Step
}

// StateOf returns what a write fills.
func StateOf(write *world.Step) State {
	if store := write.Informer; store != nil {
		return State{
			Name:   write.Func().NameOr(flow.TermAt(write).Operand(0).Ref, "a store"),
			Writes: store.Steps.Of(world.Fill), Reads: store.Steps.Of(world.Get, world.List), Made: store.Creation,
		}
	}
	v := write.Object
	return State{Name: v.String(), Variable: v, Made: v.Outermost().Made, Writes: v.Steps.Where(Fills), Reads: v.Steps.Of(world.Read)}
}

// StartsEmpty reports whether the state holds nothing until one of its writes.
func (s State) StartsEmpty() bool {
	if s.Variable == nil {
		return s.Made != nil
	}
	first, ok := s.Variable.FirstValue()
	return ok && first == ir.IsZero && !s.Variable.Leaked && !s.Variable.Given
}

// IsHeeded reports whether anything is done with what a read of a State gives.
func IsHeeded(read *world.Step) bool {
	return read.Kind != world.Read || flow.IsUsed(read) || Claims(read)
}

// Fills reports whether a step puts something in a State.
func Fills(step *world.Step) bool {
	if step.Kind == world.Fill {
		return step.Informer.Factory == nil && !step.Informer.Steps.Any(world.Is(world.Start))
	}
	return step.Kind == world.Write && step.Stored() != ir.IsZero && !storesNil(step)
}

// storesNil reports whether a write only clears an entry.
func storesNil(write *world.Step) bool {
	value, fn := write.Operand(), write.Func()
	if value == ir.None || fn.Truth(value) != ir.IsZero {
		return false
	}
	return fn.Ops[value].Class == ir.Pointer || fn.Ops[value].Class == ir.Interface
}

// Adds reports whether a write leaves in place what the state holds already.
func Adds(write *world.Step) bool { return write.Kind == world.Fill || write.Accumulates() }

// Claims reports whether a read searches for a free key that its function then takes, as an allocator does.
func Claims(read *world.Step) bool {
	if read.Kind != world.Read || !read.InLoop() || !read.LooksUp() {
		return false
	}
	lookups := flow.ConsequenceOf(read, flow.Answer{}).Outcome
	return lookups != nil && read.Frame.Of(world.Write).Any(func(write *world.Step) bool {
		// A search ends with its write. A loop that goes on fills in what is missing.
		endsSearch := lookups.Controls(write.Ref) && !write.InLoop()
		return write.Object == read.Object && Fills(write) && endsSearch
	})
}

// isKeyedBySibling reports whether a read looks up a key from a field of the same struct, its own included. The program
// keeps such fields in step, however much of the list has arrived.
func isKeyedBySibling(read *world.Step) (keyed bool) {
	if read.Object == nil || read.Object.Parent == nil {
		return false
	}
	isSibling := func(s *world.Step) bool {
		return s.Kind == world.Read && s.Object.Parent == read.Object.Parent
	}
	fn := read.Func()
	i := slices.IndexFunc(fn.Ops, func(op ir.Op) bool { return op.Kind == ir.Element && op.Args[0] == read.Ref })
	if i >= 0 {
		fn.Sources(fn.Ops[i].Args[1:], func(ref ir.Ref) bool {
			keyed = keyed || read.Frame.At(ref).Any(isSibling)
			return fn.Ops[ref].Kind != ir.Call
		})
	}
	return keyed
}
