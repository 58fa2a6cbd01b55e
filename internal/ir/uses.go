package ir

// uses tells in which blocks each value is an operand or the condition.
type uses struct {
	// blocks[first[ref]:first[ref+1]] use ref.
	first, blocks []int32
	// merges holds the blocks that have a phi.
	merges bitset
}

func (u *uses) of(ref Ref) []int32 { return u.blocks[u.first[ref]:u.first[ref+1]] }

func usesOf(f *Func) uses {
	u := uses{first: make([]int32, len(f.Ops)+1)}
	allocate(len(f.Blocks), &u.merges)
	f.eachUse(func(ref Ref, _ int32) { u.first[ref]++ })
	for i := range f.Ops {
		u.first[i+1] += u.first[i]
		if f.Ops[i].Kind == Phi {
			u.merges.add(f.Ops[i].Block)
		}
	}
	u.blocks = make([]int32, u.first[len(f.Ops)])
	f.eachUse(func(ref Ref, block int32) {
		u.first[ref]--
		u.blocks[u.first[ref]] = block
	})
	return u
}

func (f *Func) eachUse(visit func(ref Ref, block int32)) {
	for b, block := range f.Blocks {
		if block.Cond != None {
			visit(block.Cond, int32(b))
		}
		for i := block.First; i < block.End; i++ {
			for _, arg := range f.Ops[i].Args {
				if arg != None {
					visit(arg, int32(b))
				}
			}
		}
	}
}
