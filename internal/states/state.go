// Package states gathers what a program does to each variable that one goroutine first sets and another uses, and to
// each promise that it is ready. It may import order and what that may.
package states

import (
	"slices"

	"github.com/startuplint/startuplint/internal/ir"
	"github.com/startuplint/startuplint/internal/known"
	"github.com/startuplint/startuplint/internal/order"
	"github.com/startuplint/startuplint/internal/world"
)

// A Program is the start-up state of one world.
type Program struct {
	Graph         *order.Graph
	States        []*State
	Announcements []*Announcement

	// stopping holds the frames that an exported Stop runs, announcing those that a function runs which announces, and
	// hooked those that a framework's start hook runs.
	stopping, announcing, hooked world.Region
}

// Gather collects the variables that something sets unasked while another goroutine may use them.
func Gather(w *order.Graph) *Program {
	p := &Program{Graph: w, Announcements: announcements(w)}
	var stops, announcers, hooks []*world.Frame
	for _, scope := range w.Scopes {
		if isPublicEntry(scope) && known.SaysStop(scope.Func.ShortName()) {
			stops = append(stops, scope)
		} else if scope.IsStartHook() {
			hooks = append(hooks, scope)
		}
	}
	for _, a := range p.Announcements {
		if a.Audience > Anyone {
			announcers = append(announcers, a.At.Frame)
		}
	}
	p.stopping, p.announcing = w.FramesBelow(stops, world.IsCall), w.FramesBelow(announcers, world.IsCall)
	p.hooked = w.FramesBelow(hooks, world.IsCall)
	for _, cell := range w.Cells {
		if s := p.stateOf(cell); s != nil {
			p.States = append(p.States, s)
		}
	}
	return p
}

// A State is a variable whose first value is known, and which something sets later.
type State struct {
	*world.Object
	*Program
	// First is the truth of what it holds until then.
	First ir.Truth
	// Reads and Writes include those of the structs around the variable and of the fields inside it. A Stop that
	// lowers a flag relies on its having been raised, and so counts as a read.
	Reads, Writes world.Steps
	// Setters are the writes that can give the variable itself another value.
	Setters world.Steps

	ready                   *order.Readiness
	setterPaths, rivalPaths []*world.Path
	rivalsIn                map[*world.Frame]int
	ahead                   map[*world.Path][]*Announcement
	afterwards              map[*world.Path]map[*world.Object]bool
	probes                  *world.Steps
}

func (p *Program) stateOf(cell *world.Object) *State {
	first, isKnown := cell.FirstValue()
	if !isKnown || !cell.Written {
		return nil
	}
	s := &State{Object: cell, Program: p, First: first}
	for _, member := range cell.Family() {
		s.Reads = append(s.Reads, member.Steps.Of(world.Read)...)
		s.Writes = append(s.Writes, member.Steps.Of(world.Write).Where(s.canSet)...)
	}
	s.applyPresets()
	s.applyStops()
	s.Setters = s.Writes.Where(func(write *world.Step) bool {
		return write.Object == cell && (write.Stored() != s.First || s.First == ir.NonZero)
	})
	if len(s.Reads) == 0 || !s.Setters.Any(p.Graph.IsUnasked) || s.Class == ir.Number && s.isCounter() {
		return nil
	}
	s.ahead, s.afterwards = map[*world.Path][]*Announcement{}, map[*world.Path]map[*world.Object]bool{}
	return s
}

// canSet rules out a store into a map that is still nil, which is a use of it, and a store of nil.
func (s *State) canSet(write *world.Step) bool {
	switch {
	case write.Object != s.Object:
		return true
	case write.Op().Has(ir.Partial):
		return s.Class != ir.Map || s.Empty
	}
	return !s.IsNillable() || s.First != ir.IsZero || write.Stored() != ir.IsZero
}

// applyPresets takes a flag that start-up code raises without looking, and that a goroutine then checks, to begin raised.
func (s *State) applyPresets() {
	checks := slices.DeleteFunc(slices.Clone(s.Writes), s.isPreset)
	if s.First == ir.IsZero && len(checks) < len(s.Writes) && holdsVerdict(checks) {
		s.First, s.Writes = ir.NonZero, checks
	}
}

func (s *State) isPreset(write *world.Step) bool {
	if write.Object != s.Object || !raisesFlag(write) || write.Stored() != ir.NonZero || s.Graph.IsConcurrent(write) {
		return false
	}
	return len(write.Func().Conditions(write.Ref)) == 0
}

// IsNillable reports whether a use of the variable's zero can panic or hang.
func (s *State) IsNillable() bool {
	return slices.Contains([]ir.Class{ir.Pointer, ir.Interface, ir.Function, ir.Channel, ir.Map, ir.Logger}, s.valueClass())
}

// valueClass is the class of what the variable holds, which for an atomic is not its own.
func (s *State) valueClass() ir.Class {
	if s.Class != ir.Struct {
		return s.Class
	}
	for _, write := range s.Steps {
		if write.Kind == world.Write && write.Op().Kind == ir.Call && !write.Accumulates() && write.Operand() != ir.None {
			return classOf(write.Func(), write.Operand())
		}
	}
	return s.Class
}

func classOf(fn *ir.Func, value ir.Ref) ir.Class {
	if kind := fn.Ops[value].Kind; kind == ir.Alloc || kind == ir.Field {
		return ir.Pointer // an address has the class of its variable
	}
	return fn.Ops[value].Class
}

// isCounter reports whether the variable only ever grows from what it held.
func (s *State) isCounter() bool {
	return !s.Setters.Any(func(write *world.Step) bool { return !write.Accumulates() })
}

// Origin returns where the variable's struct is made or, failing that, a step that sets it.
func (s *State) Origin() *world.Step {
	if made := s.Outermost().Made; made != nil && made.Position().Line > 0 {
		return made
	}
	return s.Setters[0]
}

// IsOwn reports whether the package under analysis reads or writes the variable itself.
func (s *State) IsOwn() bool {
	isOwn := func(step *world.Step) bool { return step.Func().Package == s.Graph.Package.Path }
	return s.Reads.Any(isOwn) || s.Writes.Any(isOwn)
}

// IsShared reports whether another goroutine than the first writer's can use the variable.
func (s *State) IsShared() bool {
	if s.Reads.Any(s.Graph.IsConcurrent) || s.Writes.Any(s.Graph.IsConcurrent) {
		return true
	}
	// Callers that are out of sight bring goroutines of their own.
	stopped := s.isHandle() && s.Reads.Any(func(read *world.Step) bool { return s.stopping.Has(read.Frame) })
	return stopped || s.Setters.Any(func(write *world.Step) bool { return s.announcing.Has(write.Frame) || s.hooked.Has(write.Frame) })
}

// MayBeSetUnseen reports whether code that the replay did not follow can have set the variable.
func (s *State) MayBeSetUnseen() bool {
	for outer := s.Object; outer != nil; outer = outer.Parent {
		inCollection := outer.Parent != nil && outer.Owner == "" && outer.Class != ir.Struct
		copiedIn := outer != s.Object && outer.Initial != ir.IsZero && !outer.Given
		if outer.Leaked || outer.Gap != nil || outer.IsSuperseded() || inCollection || copiedIn {
			return true
		}
	}
	if s.Exported() && (s.Given || s.IsGlobal() && s.Graph.Package.Name != "main") {
		return true
	}
	return s.Given && (s.Owner == "" || slices.ContainsFunc(s.Graph.Program.Stores(s.Owner, s.Name), s.isUnseen))
}

func (s *State) isUnseen(store *ir.Op) bool {
	return !s.Steps.Any(func(step *world.Step) bool { return step.Op() == store })
}

func (s *State) firstWrites() []*world.Path {
	if s.setterPaths == nil {
		s.setterPaths = s.Graph.Paths(s.Setters)
	}
	return s.setterPaths
}

func (s *State) readiness() *order.Readiness {
	if s.ready == nil {
		s.ready = s.Graph.Readiness(order.Promise{Waits: s.Writes, Tests: s.companionReads(), Variable: s.Object, First: s.First, Starts: s.Setters})
	}
	return s.ready
}

// companionReads lists the reads of the variable's fields, and of those variables that are set in one go with it.
func (s *State) companionReads() (reads world.Steps) {
	reads = s.Reads.Where(func(read *world.Step) bool { return read.Object.Parent == s.Object })
	seen := map[*world.Object]bool{s.Object: true}
	for _, write := range s.Setters {
		for _, other := range write.Frame.Of(world.Write) {
			if first, _ := other.Object.FirstValue(); !seen[other.Object] && first == ir.IsZero && (inOneGo(other, write) || isRaisedWith(other, write)) {
				seen[other.Object] = true
				reads = append(reads, other.Object.Steps.Of(world.Read)...)
			}
		}
	}
	return reads
}

func isRaisedWith(flag, write *world.Step) bool { return raisesFlag(flag) && shareHold(flag, write) }

// inOneGo reports whether no reader can come between an earlier write and a later one, or only by a hair's breadth.
func inOneGo(earlier, later *world.Step) bool {
	if earlier.Stored() == ir.IsZero || !earlier.Precedes(later) {
		return false
	}
	between := func(s *world.Step) bool { return earlier.Precedes(s) && s.Precedes(later) }
	if len(world.HeldAt(earlier)) > 0 {
		return !earlier.Frame.Of(world.Unlock).Any(between)
	}
	return !raisesFlag(earlier) && !earlier.Frame.Steps.Of(world.Call, world.Unseen, world.Launch, world.Publish).Any(between)
}
