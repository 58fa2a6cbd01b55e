package ir

import (
	"maps"
	"slices"
)

// Head returns the block at which each turn of the loop begins.
func (l Loop) Head() int32 { return slices.Min(slices.Collect(maps.Keys(l.blocks))) }

// HoldsBlock reports whether the block is inside the loop.
func (l Loop) HoldsBlock(block int32) bool { return l.blocks[block] }

// Dominates reports whether every path to the operation enters the loop first.
func (l Loop) Dominates(op Ref) bool { return l.fn.blockDominates(l.Head(), l.fn.Ops[op].Block) }
