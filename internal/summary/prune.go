package summary

// prune drops the operations that have no effect and feed none, such as all that only serves a log line.
func prune(f *Func) {
	live := make([]bool, len(f.Ops))
	// filled maps a local variable to the stores that matter only if it does.
	filled := map[Ref][]Ref{}
	var work []Ref
	keep := func(ref Ref) {
		if ref != None && !live[ref] {
			live[ref] = true
			work = append(work, ref)
		}
	}
	for i := range f.Ops {
		switch op := &f.Ops[i]; op.Kind {
		case Store:
			if root := f.Root(op.Args[0]); root != None && f.Ops[root].Kind == Alloc {
				filled[root] = append(filled[root], Ref(i))
			} else {
				keep(Ref(i))
			}
		case Field:
			// Selecting from a pointer that was just read panics if that is nil, whatever becomes of the field.
			if base := op.Args[0]; base != None && f.Ops[base].Class == Pointer && f.Ops[base].Has(Tracked) && f.Ops[base].Kind != Param {
				keep(Ref(i))
			}
		case Call, Print, Send, Receive, Close, Return, Halt:
			keep(Ref(i))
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

func renumber(f *Func, live []bool) {
	// moved[i] is the new index of the first live operation at or after i.
	moved := make([]Ref, len(f.Ops)+1)
	operands := 0
	for i := range f.Ops {
		moved[i+1] = moved[i]
		if live[i] {
			moved[i+1]++
			operands += len(f.Ops[i].Args)
		}
	}
	move := func(ref Ref) Ref {
		if ref == None {
			return None
		}
		return moved[ref]
	}
	ops := make([]Op, 0, moved[len(f.Ops)])
	args := make([]Ref, 0, operands)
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

// Root strips field and element selections from an address.
func (f *Func) Root(address Ref) Ref {
	for address != None && (f.Ops[address].Kind == Field || f.Ops[address].Kind == Element) {
		address = f.Ops[address].Args[0]
	}
	return address
}
