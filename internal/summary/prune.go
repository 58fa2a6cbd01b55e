package summary

import (
	"github.com/startuplint/startuplint/internal/ir"
	"github.com/startuplint/startuplint/internal/known"
)

// prune drops the operations that have no effect and feed none, such as all that only serves a log line.
func prune(f *ir.Func) {
	live := make([]bool, len(f.Ops))
	// filled maps a local variable to the stores that matter only if it does.
	filled := map[ir.Ref][]ir.Ref{}
	var work []ir.Ref
	keep := func(ref ir.Ref) {
		if ref != ir.None && !live[ref] {
			live[ref] = true
			work = append(work, ref)
		}
	}
	for i := range f.Ops {
		switch op := &f.Ops[i]; op.Kind {
		case ir.Store:
			if root := f.Root(op.Args[0]); root != ir.None && f.Ops[root].Kind == ir.Alloc {
				filled[root] = append(filled[root], ir.Ref(i))
			} else {
				keep(ir.Ref(i))
			}
		case ir.Field:
			// Selecting from a pointer that was just read panics if that is nil, whatever becomes of the field.
			if base := op.Args[0]; base != ir.None && mayBeNil(&f.Ops[base]) {
				keep(ir.Ref(i))
			}
		case ir.Element:
			// So does taking an element of a list that was just returned, if that is empty.
			if base := op.Args[0]; base != ir.None && f.Ops[base].Class == ir.Slice && f.Ops[base].Kind == ir.Extract {
				keep(ir.Ref(i))
			}
		case ir.Assert:
			// So does asserting the type of what a lookup has just returned.
			if base := op.Args[0]; base != ir.None && !op.Has(ir.Tuple) && f.Ops[base].Kind == ir.Extract {
				keep(ir.Ref(i))
			}
		case ir.Compute:
			if op.Formula == known.Divides {
				keep(ir.Ref(i))
			}
		case ir.Load:
			// So does reading through it.
			if base := op.Args[0]; base != ir.None && (f.Ops[base].Kind == ir.Load || f.Ops[base].Role == known.Load) {
				keep(ir.Ref(i))
			}
		case ir.Call, ir.Print, ir.Send, ir.Receive, ir.Close, ir.Return, ir.Halt:
			keep(ir.Ref(i))
		}
	}
	for _, block := range f.Blocks {
		keep(block.Cond)
	}
	for len(work) > 0 {
		ref := work[len(work)-1]
		work = work[:len(work)-1]
		for _, arg := range f.Ops[ref].Args {
			keep(arg)
		}
		for _, store := range filled[ref] {
			keep(store)
		}
	}
	renumber(f, live)
}

func mayBeNil(pointer *ir.Op) bool {
	return pointer.Class == ir.Pointer && (pointer.Kind == ir.Extract || pointer.Has(ir.Tracked) && pointer.Kind != ir.Param)
}

func renumber(f *ir.Func, live []bool) {
	// moved[i] is the new index of the first live operation at or after i.
	moved := make([]ir.Ref, len(f.Ops)+1)
	operands := 0
	for i := range f.Ops {
		moved[i+1] = moved[i]
		if live[i] {
			moved[i+1]++
			operands += len(f.Ops[i].Args)
		}
	}
	move := func(ref ir.Ref) ir.Ref {
		if ref == ir.None {
			return ir.None
		}
		return moved[ref]
	}
	ops := make([]ir.Op, 0, moved[len(f.Ops)])
	args := make([]ir.Ref, 0, operands)
	for i, op := range f.Ops {
		if !live[i] {
			continue
		}
		start := len(args)
		for _, arg := range op.Args {
			args = append(args, move(arg))
		}
		op.Args = args[start:len(args):len(args)]
		ops = append(ops, op)
	}
	f.Ops = ops
	for i := range f.Blocks {
		block := &f.Blocks[i]
		block.First, block.End, block.Cond = moved[block.First], moved[block.End], move(block.Cond)
	}
}
