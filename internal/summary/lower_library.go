package summary

import (
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/startuplint/startuplint/internal/ir"
	"github.com/startuplint/startuplint/internal/known"
)

// contents is the field that stands for whatever a library changes inside a value.
const contents = "(contents)"

// change lowers what a library call works into one of its operands, as a setter or a write to a buffer does.
func (l *lowering) change(call ir.Op) {
	index, changes := known.ChangedOperand(call.Name)
	if !changes || index >= len(call.Args) || call.Args[index] == ir.None {
		return
	}
	target := call.Args[index]
	if l.out.Ops[target].Kind == ir.Box {
		target = l.out.Ops[target].Args[0]
	}
	if target == ir.None {
		return
	}
	if !known.FillsBuffer(call.Name) || l.out.Ops[target].Kind != ir.Alloc && !l.isCaptured(target) {
		target = l.emit(ir.Op{Kind: ir.Field, Flags: ir.Foreign, Name: contents, Args: []ir.Ref{target}})
	}
	others := l.emit(ir.Op{Kind: ir.Compute, Args: slices.Delete(slices.Clone(call.Args), index, index+1)})
	l.emit(ir.Op{Kind: ir.Store, Flags: ir.Initial, Args: []ir.Ref{target, others}})
}

// decode lowers a decoder's write to the variable whose address it is given.
func (l *lowering) decode(call *ssa.CallCommon, result ir.Ref) {
	if address := decodedInto(call); address != nil && l.ref(address) != ir.None {
		t := pointee(address.Type())
		value := l.emit(ir.Op{Kind: ir.Compute, Class: classOf(t), Args: []ir.Ref{result}})
		l.emit(l.typed(ir.Op{Kind: ir.Store, Args: []ir.Ref{l.ref(address), value}}, t))
	}
}

// decodedInto returns the address of the shared variable that a call decodes into, or nil. A struct keeps the fields that
// the input lacks, and so is not set as a whole.
func decodedInto(call *ssa.CallCommon) ssa.Value {
	target := declaredTarget(call)
	if target == nil || !known.Decodes(target.Name()) || len(call.Args) == 0 {
		return nil
	}
	boxed, ok := call.Args[len(call.Args)-1].(*ssa.MakeInterface)
	if !ok || classOf(pointee(boxed.X.Type())) == ir.Struct {
		return nil
	}
	switch address := boxed.X.(type) {
	case *ssa.FieldAddr, *ssa.Global, *ssa.FreeVar:
		return address
	case *ssa.Alloc:
		if slices.ContainsFunc(*address.Referrers(), isCapture) {
			return address
		}
	}
	return nil
}

// isOnlyDecodedInto reports whether an address is put in an interface for nothing but decoders.
func isOnlyDecodedInto(boxed *ssa.MakeInterface) bool {
	return !slices.ContainsFunc(*boxed.Referrers(), func(use ssa.Instruction) bool {
		call, ok := use.(*ssa.Call)
		return !ok || decodedInto(call.Common()) != boxed.X
	})
}
