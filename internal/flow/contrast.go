package flow

import (
	"slices"

	"github.com/startuplint/startuplint/internal/ir"
	"github.com/startuplint/startuplint/internal/world"
)

// A contrast runs one frame twice in the abstract, side by side: with the early answer and with the true one.
type contrast struct {
	*Tracer
	frame *world.Frame
	fn    *ir.Func
	// source is the operation at which the runs part. It is None where the parameters differ.
	source ir.Ref
	seeds  map[ir.Ref]Value
	depth  int

	values      []Value
	early, late run
	// calls holds the callees that are given a tainted value.
	calls map[ir.Ref][]entered
	// avoidable marks the blocks that the late run may go round, and unsure those that the early one may.
	avoidable, unsure []bool
	// changes is nil until it is needed.
	changes []ownChange
}

// maxPasses bounds the passes over one function. Each carries values once more round its loops.
const maxPasses = 8

func (t *Tracer) contrast(frame *world.Frame, source ir.Ref, seeds map[ir.Ref]Value, depth int) *contrast {
	fn := frame.Func
	c := &contrast{Tracer: t, frame: frame, fn: fn, source: source, seeds: seeds, depth: depth, values: make([]Value, len(fn.Ops))}
	c.avoidable, c.unsure = make([]bool, len(fn.Blocks)), make([]bool, len(fn.Blocks))
	c.early, c.late = newRun(len(fn.Blocks), c.firstBlock()), newRun(len(fn.Blocks), c.firstBlock())
	for range maxPasses {
		if !c.pass() {
			break
		}
	}
	return c
}

func (c *contrast) firstBlock() int32 {
	if c.source == ir.None {
		return 0
	}
	return c.fn.Ops[c.source].Block
}

// pass evaluates every block in order, and reports whether the runs have changed.
func (c *contrast) pass() bool {
	c.work += len(c.fn.Ops)
	c.early, c.late = c.early.again(c.firstBlock()), c.late.again(c.firstBlock())
	avoidable, unsure := c.avoidable, c.unsure
	c.calls = map[ir.Ref][]entered{}
	for ref := range c.values {
		// What is stored in a value is learned anew. Only a loop's variables carry over.
		if !c.feedsLoop(ir.Ref(ref)) {
			c.values[ref] = Value{}
		}
	}
	for ref, seed := range c.seeds {
		c.values[ref] = seed
	}
	for b := range int32(len(c.fn.Blocks)) {
		if c.early.blocks[b] || c.late.blocks[b] {
			c.block(b)
		}
	}
	c.avoidable = c.oneSided(c.late, func(v Value) ir.Truth { return v.Late })
	c.markForced()
	c.unsure = c.oneSided(c.early, func(v Value) ir.Truth { return v.Early })
	return c.early.hasChanged() || c.late.hasChanged() || !slices.Equal(avoidable, c.avoidable) || !slices.Equal(unsure, c.unsure)
}

func (c *contrast) feedsLoop(ref ir.Ref) bool {
	return c.fn.Ops[ref].Kind != ir.Alloc && c.fn.InLoop(ref)
}

func (c *contrast) block(b int32) {
	block := &c.fn.Blocks[b]
	for ref := block.First; ref < block.End; ref++ {
		if _, seeded := c.seeds[ref]; !seeded && c.follows(ref) {
			c.evaluate(ref)
		}
	}
	var cond Value
	if block.Cond != ir.None && c.values[block.Cond].Differs {
		cond = c.values[block.Cond]
	}
	c.early.leave(b, block.Succs, cond.Early)
	c.late.leave(b, block.Succs, cond.Late)
}

// follows reports whether an operation is not among those that come before the source in its own block.
func (c *contrast) follows(ref ir.Ref) bool {
	return ref > c.source || c.fn.Ops[ref].Block != c.firstBlock() || c.fn.Ops[ref].Kind == ir.Phi
}
