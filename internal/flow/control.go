package flow

import (
	"slices"

	"github.com/startuplint/startuplint/internal/ir"
)

// A run is where control can go.
type run struct {
	blocks []bool
	// ways holds the successors that each block goes to, and before those that it went to in the last pass.
	ways, before [][]int32
}

func newRun(blocks int, first int32) run {
	r := run{blocks: make([]bool, blocks), ways: make([][]int32, blocks)}
	r.blocks[first] = true
	return r
}

// again returns the start of the next pass, which knows of this one only the loops that have gone round. A branch that was
// open while a loop's variable was yet to be tainted may be decided now.
func (r run) again(first int32) run {
	next := newRun(len(r.blocks), first)
	next.before = r.ways
	for from, ways := range r.ways {
		for _, head := range ways {
			next.blocks[head] = next.blocks[head] || head <= min(int32(from), first)
		}
	}
	return next
}

func (r run) takes(from, to int32) bool {
	return slices.Contains(r.ways[from], to) || to <= from && r.before != nil && slices.Contains(r.before[from], to)
}

func (r run) hasChanged() bool { return !slices.EqualFunc(r.ways, r.before, slices.Equal) }

func (r run) leave(b int32, ways []int32, cond ir.Truth) {
	if !r.blocks[b] {
		return
	}
	if len(ways) == 2 && cond == ir.NonZero {
		ways = ways[:1]
	} else if len(ways) == 2 && cond == ir.IsZero {
		ways = ways[1:]
	}
	r.ways[b] = ways
	for _, to := range ways {
		r.blocks[to] = true
	}
}

// oneSided marks the blocks that lie on just one side of a branch on the answer which a run cannot decide.
func (c *contrast) oneSided(r run, truth func(Value) ir.Truth) []bool {
	marked := make([]bool, len(c.fn.Blocks))
	for i, block := range c.fn.Blocks {
		b := int32(i)
		if !r.blocks[b] || block.Cond == ir.None || len(block.Succs) != 2 {
			continue
		}
		if cond := c.values[block.Cond]; !cond.Differs || truth(cond) != ir.Unknown {
			continue
		}
		yes, no := c.beyond(r, b, block.Succs[0]), c.beyond(r, b, block.Succs[1])
		// What follows a loop runs however many turns the loop takes.
		endsLoop := yes[b] && slices.ContainsFunc(block.Preds, func(pred int32) bool { return pred >= b })
		for x := range marked {
			marked[x] = marked[x] || yes[x] && !no[x] && x != i || no[x] && !yes[x] && x != i && !endsLoop
		}
	}
	return marked
}

// markForced takes for avoidable the blocks that the answer is one of several ways into, as in "if closed || list == nil".
func (c *contrast) markForced() {
	for i, block := range c.fn.Blocks {
		b := int32(i)
		if len(block.Succs) != 2 || !c.tainted(block.Cond) || !c.early.blocks[b] || !c.late.blocks[b] {
			continue
		}
		for way, forced := range block.Succs {
			other := block.Succs[1-way]
			if c.early.takes(b, forced) && !c.early.takes(b, other) && !c.late.takes(b, forced) && c.late.blocks[forced] {
				c.avoidable[forced] = c.avoidable[forced] || !c.beyond(c.late, b, other)[forced]
			}
		}
	}
}

// beyond marks the blocks that a run reaches by one way out of a branch, until it comes back to the branch.
func (c *contrast) beyond(r run, branch, way int32) []bool {
	seen := make([]bool, len(c.fn.Blocks))
	c.work += len(seen) / 4
	seen[way] = true
	for work := append(make([]int32, 0, 64), way); len(work) > 0; {
		b := work[len(work)-1]
		work = work[:len(work)-1]
		for _, next := range c.waysOn(b, branch) {
			if b != branch && !seen[next] && slices.Contains(r.ways[b], next) {
				seen[next] = true
				work = append(work, next)
			}
		}
	}
	return seen
}

// waysOn returns the successors of a block that follows a branch. A further turn of a loop around the branch is about
// another item, so only the loop's end counts, unless the answer decides on its turns too.
func (c *contrast) waysOn(b, branch int32) []int32 {
	block := &c.fn.Blocks[b]
	isHead := b < branch && slices.ContainsFunc(block.Preds, func(pred int32) bool { return pred >= b })
	if isHead && len(block.Succs) == 2 && !c.tainted(block.Cond) && !c.isSourceWithin(b) {
		return block.Succs[1:]
	}
	return block.Succs
}

func (c *contrast) isSourceWithin(head int32) bool {
	return c.source != ir.None && c.firstBlock() >= head
}

// control tells how the answer bears on whether an operation runs. It reports false if it does not.
func (c *contrast) control(ref ir.Ref) (How, bool) {
	b := c.fn.Ops[ref].Block
	switch early, late := c.early.blocks[b], c.late.blocks[b]; {
	case c.source != ir.None && (ref == c.source || c.fn.Dominates(ref, c.source)):
		return 0, false
	case !early:
		return Skipped, late
	case !late:
		return Provoked, true
	case c.unsure[b]:
		return Swayed, true
	default:
		return Provoked, c.avoidable[b]
	}
}
