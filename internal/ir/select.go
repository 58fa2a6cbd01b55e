package ir

// InOneSelect reports whether two operations are cases of the same select statement.
func (f *Func) InOneSelect(a, b Ref) bool {
	return f.Ops[a].Has(Selected) && f.Ops[b].Has(Selected) && f.selectOf(a) == f.selectOf(b)
}

// selectOf returns the block in which a select begins. Each case hangs from its own link in a chain of empty tests.
func (f *Func) selectOf(op Ref) int32 {
	at := f.Ops[op].Block
	for len(f.Blocks[at].Preds) == 1 {
		pred := f.Blocks[at].Preds[0]
		if f.Blocks[pred].Cond != None || len(f.Blocks[pred].Succs) != 2 {
			break
		}
		if at = pred; f.Blocks[at].First < f.Blocks[at].End {
			break
		}
	}
	return at
}

// RestOfCase lists the operations that follow one with no branch between them, and the return that ends them, or None.
func (f *Func) RestOfCase(op Ref) (rest []Ref, ret Ref) {
	for b, ref := f.Ops[op].Block, op+1; ; ref = f.Blocks[b].First {
		for ; ref < f.Blocks[b].End; ref++ {
			if f.Ops[ref].Kind == Return {
				return rest, ref
			}
			rest = append(rest, ref)
		}
		next := f.Blocks[b].Succs
		if len(next) != 1 || next[0] <= b {
			return rest, None
		}
		b = next[0]
	}
}

// HasDefault reports whether the select that an operation is a case of can go on with no case ready.
func (f *Func) HasDefault(op Ref) bool {
	first := f.Blocks[f.selectOf(op)]
	if len(first.Succs) != 2 {
		return true
	}
	at := &f.Blocks[first.Succs[1]]
	for at.First == at.End && at.Cond == None && len(at.Succs) == 2 {
		at = &f.Blocks[at.Succs[1]]
	}
	// The chain of a blocking select ends in a block that does nothing and leads nowhere.
	return at.First < at.End || len(at.Succs) > 0
}
