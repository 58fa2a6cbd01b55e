package ir

import (
	"slices"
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
//
// A large function has thousands of outcomes, so they hold only bits, and evaluate only the blocks that the value touches.
type Outcome struct {
	fn     *Func
	source Ref
	// reached holds the blocks that can run, and ways[i] those that can go on to their successor i.
	reached bitset
	ways    [2]bitset
	// decided and undecided hold the blocks that a branch on the value controls.
	decided, undecided bitset
	// branches holds the blocks that end in a branch on the value.
	branches bitset
	// depends holds the operations that follow from the value. The other two hold those whose truth is known.
	depends, zero, nonZero bitset
}

// Depends reports whether the value follows from the source, by data or by a choice between values.
func (o *Outcome) Depends(ref Ref) bool { return ref != None && o.depends.has(int32(ref)) }

// Truth returns what is known of a value on the paths that are taken.
func (o *Outcome) Truth(ref Ref) Truth {
	switch {
	case !o.Depends(ref):
		return o.fn.Truth(ref)
	case o.zero.has(int32(ref)):
		return IsZero
	case o.nonZero.has(int32(ref)):
		return NonZero
	}
	return Unknown
}

// Reaches reports whether the operation can run after the source.
func (o *Outcome) Reaches(ref Ref) bool {
	block := o.fn.Ops[ref].Block
	return o.reached.has(block) && (block != o.fn.Ops[o.source].Block || ref > o.source)
}

// Controls reports whether a branch on the value decides if the operation runs.
func (o *Outcome) Controls(ref Ref) bool { return o.controls(o.fn.Ops[ref].Block) }

func (o *Outcome) controls(block int32) bool { return o.decided.has(block) || o.undecided.has(block) }

// Unsure reports whether the operation hangs on a branch on the value that could go either way.
func (o *Outcome) Unsure(ref Ref) bool { return o.undecided.has(o.fn.Ops[ref].Block) }

// Skips reports whether the value keeps an operation from running that otherwise would follow.
func (o *Outcome) Skips(ref Ref) bool {
	return !o.reached.has(o.fn.Ops[ref].Block) && o.fn.Precedes(o.source, ref)
}

// SkipsAny reports whether the value decides a branch.
func (o *Outcome) SkipsAny() bool { return o.decided.next(0) >= 0 }

// Returns lists the returns that can follow.
func (o *Outcome) Returns() []Ref {
	return slices.DeleteFunc(o.fn.Returns(), func(ref Ref) bool { return !o.Reaches(ref) })
}

// Values resolves phis to the values that they can have on the paths that are taken.
func (o *Outcome) Values(ref Ref) []Ref { return o.fn.throughPhis(ref, o.inputs) }

// Ignored reports whether the value changes nothing that the function does: it is dropped, or only logged.
func (o *Outcome) Ignored() bool { return len(o.Affected()) == 0 }

// OnlyReturned reports whether the function does nothing with the value but pass it on to its caller.
func (o *Outcome) OnlyReturned() bool {
	return !slices.ContainsFunc(o.Affected(), func(ref Ref) bool { return o.fn.Ops[ref].Kind != Return })
}

// Affected returns the effects and returns that the value has a part in.
func (o *Outcome) Affected() (refs []Ref) {
	for i := range o.fn.Ops {
		ref, op := Ref(i), &o.fn.Ops[i]
		if ref == o.source || !op.HasEffect() && op.Kind != Return {
			continue
		}
		if bears := o.Controls(ref) || slices.ContainsFunc(op.Args, o.Depends); bears && !o.fn.onlyDescribes(ref) {
			refs = append(refs, ref)
		}
	}
	return refs
}

// HasEffect reports whether the operation may do more than compute a value or log one.
func (op *Op) HasEffect() bool {
	switch op.Kind {
	case Call, Send, Receive, Close, Halt:
		return true
	}
	// An initial store only builds a value, such as the arguments of an error.
	return op.Kind == Store && !op.Has(Initial)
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
	return slices.ContainsFunc(o.fn.Blocks[block].Preds, func(pred int32) bool { return o.leads(pred, block) })
}

// leads reports whether control can pass from a block to one of its successors. Only a block with two can branch on a value.
func (o *Outcome) leads(from, to int32) bool {
	succs := o.fn.Blocks[from].Succs
	if len(succs) != 2 {
		return o.ways[0].has(from)
	}
	return succs[0] == to && o.ways[0].has(from) || succs[1] == to && o.ways[1].has(from)
}

// inputs returns the operands that a phi can have.
func (o *Outcome) inputs(phi Ref) []Ref {
	op := &o.fn.Ops[phi]
	var inputs []Ref
	for i, pred := range o.fn.Blocks[op.Block].Preds {
		if o.leads(pred, op.Block) {
			inputs = append(inputs, op.Args[i])
		}
	}
	if inputs == nil {
		return op.Args
	}
	return inputs
}
