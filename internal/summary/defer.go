package summary

import (
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/startuplint/startuplint/internal/ir"
)

// noDefer stands for a path that has passed no defer statement.
const noDefer = -1

// deferredBlocks adds a block for each deferred call, last first. A return leads to the calls that can be the last
// deferred on a way to it, and each call leads on to those that can have been deferred just before it.
func (l *lowering) deferredBlocks(order []*ssa.BasicBlock) {
	if len(l.defers) == 0 {
		return
	}
	before, after := l.lastDeferred()
	end, needsEnd := int32(len(order)+len(l.defers)), false
	blocksOf := func(calls []int) (blocks []int32) {
		if slices.Equal(calls, []int{noDefer}) {
			return nil
		}
		for _, call := range slices.Backward(calls) {
			blocks = append(blocks, end-1-int32(call))
			needsEnd = needsEnd || call == noDefer
		}
		return blocks
	}
	for i, block := range order {
		_, returns := block.Instrs[len(block.Instrs)-1].(*ssa.Return)
		if returns && !slices.ContainsFunc(block.Instrs, l.halts) {
			l.out.Blocks[i].Succs = blocksOf(after[i])
		}
	}
	for i, deferred := range slices.Backward(l.defers) {
		first := ir.Ref(len(l.out.Ops))
		l.pos = deferred.Pos()
		l.call(deferred, ir.Deferred)
		// A call that a loop defers again and again appears once.
		earlier := slices.DeleteFunc(slices.Clone(before[i]), func(call int) bool { return call >= i })
		l.out.Blocks = append(l.out.Blocks, ir.Block{First: first, End: ir.Ref(len(l.out.Ops)), Cond: ir.None, Succs: blocksOf(earlier)})
	}
	if needsEnd {
		last := ir.Ref(len(l.out.Ops))
		l.out.Blocks = append(l.out.Blocks, ir.Block{First: last, End: last, Cond: ir.None})
	}
}

// lastDeferred returns the sorted indexes of the defer statements that can be the last to have run, before each such
// statement and after each block.
func (l *lowering) lastDeferred() (before, after [][]int) {
	within := make([][]int, len(l.out.Blocks))
	for i, deferred := range l.defers {
		block := l.index[deferred.Block().Index]
		within[block] = append(within[block], i)
	}
	before, after = make([][]int, len(l.defers)), make([][]int, len(l.out.Blocks))
	entering := make([][]int, len(l.out.Blocks))
	entering[0] = []int{noDefer}
	for changed := true; changed; {
		changed = false
		for b, block := range l.out.Blocks {
			after[b] = entering[b]
			for _, call := range within[b] {
				before[call], after[b] = after[b], []int{call}
			}
			for _, next := range block.Succs {
				for _, call := range after[b] {
					if at, found := slices.BinarySearch(entering[next], call); !found {
						entering[next] = slices.Insert(slices.Clip(entering[next]), at, call)
						changed = changed || int(next) <= b
					}
				}
			}
		}
	}
	return before, after
}
