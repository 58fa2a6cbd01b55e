package goroutineorder

import (
	"slices"

	"github.com/startuplint/startuplint/internal/ir"
	"github.com/startuplint/startuplint/internal/order"
	"github.com/startuplint/startuplint/internal/world"
)

// A state is a variable whose first value is known, and which something sets later.
type state struct {
	*world.Object
	graph *order.Graph
	first ir.Truth
	// reads and writes include those of the structs around the variable and the fields inside it.
	reads, writes world.Steps

	order      *order.Order
	writePaths []*world.Path
}

func sharedStates(w *order.Graph) []*state {
	var states []*state
	for _, cell := range w.Cells {
		first, known := cell.FirstValue()
		if !known || !cell.Steps.Any(world.Is(world.Write)) || mayBeSetUnseen(w, cell) {
			continue
		}
		s := &state{Object: cell, graph: w, first: first}
		for _, member := range cell.Family() {
			s.reads = append(s.reads, member.Steps.Of(world.Read)...)
			s.writes = append(s.writes, member.Steps.Of(world.Write).Where(s.canSet)...)
		}
		if len(s.reads) > 0 && len(s.writes) > 0 {
			states = append(states, s)
		}
	}
	return states
}

// canSet rules out a store into a map that is still nil, which is a use of it.
func (s *state) canSet(write *world.Step) bool {
	return write.Object != s.Object || s.Class != ir.Map || s.Empty || !write.Op().Has(ir.Partial)
}

// mayBeSetUnseen reports whether code that the replay did not follow can have set the variable.
func mayBeSetUnseen(w *order.Graph, cell *world.Object) bool {
	for outer := cell; outer != nil; outer = outer.Parent {
		if outer.Leaked || outer.Parent != nil && outer.Owner == "" && outer.Class != ir.Struct ||
			outer != cell && outer.Initial != ir.IsZero && !outer.Given {
			return true
		}
	}
	if cell.Exported() && (cell.Given || cell.IsGlobal() && w.Package.Name != "main") {
		return true
	}
	if !cell.Given {
		return false
	}
	// The object was made elsewhere, so its package must have no store to the field but those seen here.
	return cell.Owner == "" || slices.ContainsFunc(w.Program.Stores(cell.Owner, cell.Name), func(store *ir.Op) bool {
		return !cell.Steps.Any(func(s *world.Step) bool { return s.Op() == store })
	})
}

// written returns the order that the variable's writes give. A writer that returns early has still had its turn.
func (s *state) written() *order.Order {
	if s.order != nil {
		return s.order
	}
	s.order = s.graph.After(s.writes).Relay()
	s.order.Guard(s.Object)
	// A flag that is set in the same function, under one lock, says that the variable is set too.
	seen := map[*world.Frame]bool{}
	for _, write := range s.writes {
		if seen[write.Frame] || len(world.HeldAt(write)) == 0 {
			continue
		}
		seen[write.Frame] = true
		for _, other := range write.Frame.Of(world.Write) {
			if other.Object != s.Object && other.Stored() != ir.IsZero {
				s.order.Guard(other.Object)
			}
		}
	}
	return s.order
}

// setters returns the writes that can give the variable a value.
func (s *state) setters() world.Steps {
	return s.writes.Where(func(write *world.Step) bool {
		return write.Object == s.Object && (write.Stored() != s.first || s.first == ir.NonZero)
	})
}

// firstWrites returns the paths to the setters.
func (s *state) firstWrites() []*world.Path {
	if s.writePaths == nil {
		s.writePaths = s.graph.Paths(s.setters())
	}
	return s.writePaths
}

// setElsewhere reports whether another entry point or callback can have set the variable before a scope runs.
func (s *state) setElsewhere(scope *world.Frame, rival *world.Path) bool {
	return slices.ContainsFunc(s.firstWrites(), func(write *world.Path) bool {
		if write.Scope == scope || write.Launch != nil && write.Scope != scope.Constructor {
			return false
		}
		// An exported method that is itself the rival writer, or that launches it, is not a step to call beforehand.
		return write.Launch == nil && (write.Scope == scope.Constructor || !rival.Has(func(s *world.Step) bool { return s.Func() == write.Scope.Func }))
	})
}

// isCounter reports whether the variable only ever grows from what it held, so that its zero is true.
func (s *state) isCounter() bool {
	return !s.setters().Any(func(write *world.Step) bool { return !write.Accumulates() })
}

// onDemand reports whether a step runs only when work arrives. Until then "nothing yet" is the truth.
func onDemand(path *world.Path) bool { return path.Has((*world.Step).IsOnDemand) }
