package ir

import "slices"

// A Loop is the set of blocks of one loop.
type Loop struct {
	fn     *Func
	blocks bitset
}

// LoopAround returns the innermost loop that holds the operation.
func (f *Func) LoopAround(op Ref) (Loop, bool) {
	if !f.InLoop(op) {
		return Loop{}, false
	}
	for head := f.Ops[op].Block; ; head = f.flow().dominator[head] {
		if slices.ContainsFunc(f.Blocks[head].Preds, func(pred int32) bool { return f.blockDominates(head, pred) }) {
			if loop := f.flow().loops.of(head, f.loopAt); loop.Holds(op) {
				return loop, true
			}
		}
		if head == 0 {
			return Loop{}, false
		}
	}
}

func (f *Func) loopAt(head int32) Loop {
	loop := Loop{fn: f}
	allocate(len(f.Blocks), &loop.blocks)
	loop.blocks.add(head)
	work := slices.DeleteFunc(slices.Clone(f.Blocks[head].Preds), func(pred int32) bool { return !f.blockDominates(head, pred) })
	for ; len(work) > 0; work = work[1:] {
		if !loop.blocks.has(work[0]) {
			loop.blocks.add(work[0])
			work = append(work, f.Blocks[work[0]].Preds...)
		}
	}
	return loop
}

// Head returns the block at which each turn of the loop begins.
func (l Loop) Head() int32 { return l.blocks.next(0) }

// Holds reports whether the operation is inside the loop.
func (l Loop) Holds(op Ref) bool { return l.HoldsBlock(l.fn.Ops[op].Block) }

// HoldsBlock reports whether the block is inside the loop.
func (l Loop) HoldsBlock(block int32) bool { return l.blocks != nil && l.blocks.has(block) }

// Dominates reports whether every path to the operation enters the loop first.
func (l Loop) Dominates(op Ref) bool { return l.fn.blockDominates(l.Head(), l.fn.Ops[op].Block) }

// Exits returns the conditions of the branches that leave the loop. An exit through a select case has none.
func (l Loop) Exits() (conditions []Ref) {
	for b := l.blocks.next(0); b >= 0; b = l.blocks.next(b + 1) {
		block := &l.fn.Blocks[b]
		if block.Cond != None && slices.ContainsFunc(block.Succs, func(next int32) bool { return !l.blocks.has(next) }) {
			conditions = append(conditions, block.Cond)
		}
	}
	return conditions
}
