package ir

import (
	"slices"

	"github.com/startuplint/startuplint/internal/known"
)

// A Truth says whether a value is zero: nil, false, 0, empty or the zero time.
type Truth uint8

// The truths.
const (
	Unknown Truth = iota
	IsZero
	NonZero
)

// Not returns the opposite truth.
func (t Truth) Not() Truth {
	switch t {
	case IsZero:
		return NonZero
	case NonZero:
		return IsZero
	}
	return Unknown
}

// An Outcome is what a function does from one operation on, given that operation's value. It answers questions such as
// "what happens if this wait fails" and "what if this field is still zero".
type Outcome struct {
	fn      *Func
	source  Ref
	reached []bool
	edges   map[[2]int32]bool
	// decided and undecided mark the blocks that a branch on the value controls.
	decided, undecided []bool
	// branches marks the blocks that end in a branch on the value.
	branches []bool
	// marked tells for each branch whether its blocks are in decided and in undecided already.
	marked  [][2]bool
	depends []bool
	truth   []Truth
}

// Assume follows the function from source on, given the truth of its value.
func (f *Func) Assume(source Ref, truth Truth) *Outcome {
	blocks := len(f.Blocks)
	o := &Outcome{
		fn: f, source: source, reached: make([]bool, blocks), edges: map[[2]int32]bool{},
		decided: make([]bool, blocks), undecided: make([]bool, blocks), branches: make([]bool, blocks),
		marked: make([][2]bool, blocks), depends: make([]bool, len(f.Ops)), truth: make([]Truth, len(f.Ops)),
	}
	o.depends[source], o.truth[source] = true, truth
	o.reached[f.Ops[source].Block] = true
	for changed := true; changed; {
		changed = false
		for b := range int32(blocks) {
			if o.reached[b] && o.visit(b) {
				changed = true
			}
		}
		changed = changed || o.skippedStores()
	}
	return o
}

// skippedStores makes a local variable depend on the value if that keeps a store to it from running.
func (o *Outcome) skippedStores() (changed bool) {
	for b, block := range o.fn.Blocks {
		for ref := block.First; o.decided[b] && !o.reached[b] && ref < block.End; ref++ {
			if op := &o.fn.Ops[ref]; op.Kind == Store && op.Class != Error {
				root := o.fn.Root(op.Args[0])
				if root != None && o.fn.Ops[root].Kind == Alloc && !o.depends[root] && !o.Controls(root) {
					changed = o.learn(root, Unknown) || changed
				}
			}
		}
	}
	return changed
}

// visit evaluates a block and reports whether it learned anything.
func (o *Outcome) visit(b int32) (changed bool) {
	block := &o.fn.Blocks[b]
	for ref := block.First; ref < block.End; ref++ {
		if ref != o.source && o.evaluate(ref) {
			changed = true
		}
	}
	ways := block.Succs
	if o.Depends(block.Cond) && len(ways) == 2 {
		control, marked := o.decided, &o.marked[b][0]
		switch o.truth[block.Cond] {
		case NonZero:
			ways = ways[:1]
		case IsZero:
			ways = ways[1:]
		default:
			control, marked = o.undecided, &o.marked[b][1]
		}
		o.branches[b] = true
		if !*marked {
			*marked = true
			for _, way := range block.Succs {
				o.fn.controlled(b, way, func(c int32) { control[c] = true })
			}
		}
	}
	for _, to := range ways {
		if edge := [2]int32{b, to}; !o.edges[edge] {
			o.edges[edge], o.reached[to], changed = true, true, true
		}
	}
	return changed
}

func (o *Outcome) evaluate(ref Ref) bool {
	op := &o.fn.Ops[ref]
	switch op.Kind {
	case Phi:
		return o.phi(ref)
	case Store:
		root := o.fn.Root(op.Args[0])
		if root == None || o.fn.Ops[root].Kind != Alloc || !o.Depends(op.Args[1]) && (!o.Controls(ref) || o.Controls(root)) {
			return false
		}
		truth := Unknown
		if root == op.Args[0] {
			truth = o.Truth(op.Args[1])
		}
		return o.learn(root, truth)
	case Compute, Load, Field, Element, Assert, Box, Append, Closure, Call, Extract:
		if slices.ContainsFunc(op.Args, o.Depends) && !o.fn.isSideError(op) {
			return o.learn(ref, o.derive(op))
		}
	}
	return false
}

// learn notes that a value depends on the source. Two different truths make it unknown, so evaluation ends.
func (o *Outcome) learn(ref Ref, truth Truth) bool {
	if o.depends[ref] && (o.truth[ref] == truth || o.truth[ref] == Unknown) {
		return false
	}
	if o.depends[ref] {
		truth = Unknown
	}
	o.depends[ref], o.truth[ref] = true, truth
	return true
}

func (o *Outcome) phi(ref Ref) bool {
	op := &o.fn.Ops[ref]
	depends, changed := false, false
	for i, pred := range o.fn.Blocks[op.Block].Preds {
		chosen := o.branches[pred] || (o.decided[pred] || o.undecided[pred]) && !o.Controls(ref)
		if o.edges[[2]int32{pred, op.Block}] && (chosen && op.Args[i] != ref || o.Depends(op.Args[i])) {
			depends = true
		}
	}
	if depends || o.accumulates(ref) {
		for _, arg := range o.inputs(ref) {
			changed = o.learn(ref, o.Truth(arg)) || changed
		}
	}
	return changed
}

// accumulates reports whether a phi gathers the results of a loop whose turns the value decides, such as a loop over it.
func (o *Outcome) accumulates(phi Ref) bool {
	block := o.fn.Ops[phi].Block
	if !o.branches[block] || !o.fn.InLoop(phi) {
		return false
	}
	counts := false
	o.fn.Sources([]Ref{o.fn.Blocks[block].Cond}, func(ref Ref) bool {
		counts = counts || ref == phi
		return o.fn.Ops[ref].Kind == Compute
	})
	return !counts
}

// inputs returns the operands that a phi can have.
func (o *Outcome) inputs(phi Ref) []Ref {
	op := &o.fn.Ops[phi]
	var inputs []Ref
	for i, pred := range o.fn.Blocks[op.Block].Preds {
		if o.edges[[2]int32{pred, op.Block}] {
			inputs = append(inputs, op.Args[i])
		}
	}
	if inputs == nil {
		return op.Args
	}
	return inputs
}

func (o *Outcome) derive(op *Op) Truth {
	at := slices.IndexFunc(op.Args, o.Depends)
	truth := o.truth[op.Args[at]]
	formula := op.Formula
	switch op.Kind {
	case Field, Element, Load:
		formula = known.ZeroOnly
		if at > 0 {
			return Unknown
		}
		if op.Kind == Load && o.fn.Ops[op.Args[0]].Kind == Alloc {
			formula = known.Same
		}
	case Assert, Box:
		formula = known.Same
	case Append:
		formula = known.Same
		if at == 0 || truth != IsZero {
			return Unknown
		}
	}
	switch formula {
	case known.Same:
		return truth
	case known.Not:
		return truth.Not()
	case known.Failure:
		return NonZero
	case known.ZeroOnly, known.Absent:
		if truth == IsZero && at == 0 {
			return IsZero
		}
	case known.Greater, known.Minus, known.Less:
		if (at == 0) == (formula == known.Less) {
			return truth.Not()
		}
		return truth
	}
	return Unknown
}

// Depends reports whether the value follows from the source, by data or by a choice between values.
func (o *Outcome) Depends(ref Ref) bool { return ref != None && o.depends[ref] }

// Truth returns what is known of a value on the paths that are taken.
func (o *Outcome) Truth(ref Ref) Truth {
	if o.Depends(ref) {
		return o.truth[ref]
	}
	return o.fn.Truth(ref)
}

// Reaches reports whether the operation can run after the source.
func (o *Outcome) Reaches(ref Ref) bool {
	block := o.fn.Ops[ref].Block
	return o.reached[block] && (block != o.fn.Ops[o.source].Block || ref > o.source)
}

// Controls reports whether a branch on the value decides if the operation runs.
func (o *Outcome) Controls(ref Ref) bool {
	block := o.fn.Ops[ref].Block
	return o.decided[block] || o.undecided[block]
}

// Unsure reports whether the operation hangs on a branch on the value that could go either way.
func (o *Outcome) Unsure(ref Ref) bool { return o.undecided[o.fn.Ops[ref].Block] }

// Skips reports whether the value keeps an operation from running that otherwise would follow.
func (o *Outcome) Skips(ref Ref) bool {
	return !o.reached[o.fn.Ops[ref].Block] && o.fn.Precedes(o.source, ref)
}

// SkipsAny reports whether the value decides a branch.
func (o *Outcome) SkipsAny() bool { return slices.Contains(o.decided, true) }

// Returns lists the returns that can follow.
func (o *Outcome) Returns() []Ref {
	return slices.DeleteFunc(o.fn.Returns(), func(ref Ref) bool { return !o.Reaches(ref) })
}

// Values resolves phis to the values that they can have on the paths that are taken.
func (o *Outcome) Values(ref Ref) []Ref { return o.fn.throughPhis(ref, o.inputs) }

// Ignored reports whether the value changes nothing that the function does: it is dropped, or only logged.
func (o *Outcome) Ignored() bool { return !o.affects(Call, Store, Send, Receive, Close, Halt, Return) }

// OnlyReturned reports whether the function does nothing with the value but pass it on to its caller.
func (o *Outcome) OnlyReturned() bool { return !o.affects(Call, Store, Send, Receive, Close, Halt) }

func (o *Outcome) affects(kinds ...Kind) bool {
	for i := range o.fn.Ops {
		op := &o.fn.Ops[i]
		// An initial store only builds a value, such as the arguments of an error.
		if Ref(i) != o.source && slices.Contains(kinds, op.Kind) && !op.Has(Initial) &&
			(o.Controls(Ref(i)) || slices.ContainsFunc(op.Args, o.Depends)) && !o.fn.onlyDescribes(Ref(i)) {
			return true
		}
	}
	return false
}

// onlyDescribes reports whether an operation calls a library's method without arguments for a line of output.
func (f *Func) onlyDescribes(ref Ref) (printed bool) {
	if op := &f.Ops[ref]; op.Kind != Call || !op.Has(Method) || !op.Has(Foreign) || len(op.Args) != 1 {
		return false
	}
	for i := range f.Ops {
		if f.Ops[i].Kind == Print {
			f.Sources(f.Ops[i].Args, func(source Ref) bool {
				printed = printed || source == ref
				return f.Ops[source].Kind != Call
			})
		}
	}
	return printed
}

// TruthAt is Truth, and also knows a value that a branch above the operation has tested.
func (o *Outcome) TruthAt(value, at Ref) Truth {
	if truth := o.Truth(value); truth != Unknown {
		return truth
	}
	return o.fn.TruthAt(value, at)
}

// Source returns the operation whose value is assumed.
func (o *Outcome) Source() Ref { return o.source }

// Repeats reports whether a loop can bring the function back to the source.
func (o *Outcome) Repeats() bool {
	block := o.fn.Ops[o.source].Block
	return slices.ContainsFunc(o.fn.Blocks[block].Preds, func(pred int32) bool { return o.edges[[2]int32{pred, block}] })
}
