package flow

import (
	"slices"

	"github.com/startuplint/startuplint/internal/ir"
)

// A place is a variable inside the value that holds it.
type place struct {
	holder ir.Ref
	fields []string
	// element marks a part of the collection at those fields, and not the whole.
	element bool
}

// placeOf resolves an address, or a pointer, through fields, elements and loads.
func placeOf(fn *ir.Func, address ir.Ref) place {
	p := place{holder: address}
	for p.holder != ir.None {
		op := &fn.Ops[p.holder]
		switch op.Kind {
		case ir.Field:
			p.fields = slices.Insert(p.fields, 0, op.Name)
		case ir.Element:
			p.fields, p.element = nil, true
		case ir.Load, ir.Box, ir.Assert:
		default:
			p.fields = p.fields[:min(len(p.fields), maxNesting)]
			return p
		}
		p.holder = op.Args[0]
	}
	return p
}

// HolderOf returns the value that an address is reached from, or None.
func HolderOf(fn *ir.Func, address ir.Ref) ir.Ref { return placeOf(fn, address).holder }

func (c *contrast) store(ref ir.Ref) {
	op := &c.fn.Ops[ref]
	c.write(ref, placeOf(c.fn, op.Args[0]), c.value(op.Args[1]))
}

// write notes that an operation stores a value. Blocks are taken in order, so the loads that follow see it.
func (c *contrast) write(ref ir.Ref, to place, stored Value) {
	if to.holder == ir.None || len(to.fields) > 0 && c.isNilPointer(to.holder) {
		return
	}
	how, controlled := c.control(ref)
	if controlled && c.fn.Ops[to.holder].Kind == ir.Alloc {
		// A variable that is made under the same condition is the same wherever it exists.
		made, alike := c.control(to.holder)
		controlled = !alike || made != how
	}
	if !controlled && !stored.Tainted() && !c.tainted(to.holder) {
		return
	}
	c.values[to.holder] = c.values[to.holder].changed(to.fields, func(old Value) Value {
		switch {
		case controlled && how == Skipped:
			return c.unwritten(ref, to, old, stored)
		case to.element:
			return filled(old, stored, controlled)
		case controlled:
			return overwritten(stored, how)
		case old.Tainted():
			return old.join(stored)
		}
		return stored
	})
}

// isNilPointer reports whether a value is nil in the early run, so that a store through it leaves it as it is.
func (c *contrast) isNilPointer(ref ir.Ref) bool {
	return c.fn.Ops[ref].Class == ir.Pointer && c.isAbsent(ref)
}

// unwritten returns a variable after a store that only the late run makes.
func (c *contrast) unwritten(ref ir.Ref, to place, old, stored Value) Value {
	if to.element && c.fn.IsRemoval(ref) {
		return Value{Differs: true, Early: ir.NonZero}
	}
	result := Value{Differs: true, Early: old.Early, Late: stored.Late}
	if !old.Differs {
		result.Early = c.firstTruth(ref, to)
	}
	if to.element || c.avoidable[c.fn.Ops[ref].Block] {
		result.Late = ir.Unknown
	}
	return result
}

// firstTruth returns the truth of a variable that the early run leaves alone.
func (c *contrast) firstTruth(store ir.Ref, to place) ir.Truth {
	truth := ir.Unknown
	if holder := &c.fn.Ops[to.holder]; to.element || holder.Kind == ir.Alloc || len(to.fields) == 0 {
		truth = ir.IsZero
	}
	for ref := range store {
		op := &c.fn.Ops[ref]
		if op.Kind != ir.Store || c.late.blocks[op.Block] && !c.early.blocks[op.Block] {
			continue
		}
		if other := placeOf(c.fn, op.Args[0]); other.holder == to.holder && other.isAround(to) {
			if truth = c.value(op.Args[1]).Early; other.element || len(other.fields) < len(to.fields) {
				truth = ir.Unknown
			}
		}
	}
	return truth
}

// isAround reports whether a place of the same holder is the other one, or contains it.
func (p place) isAround(other place) bool {
	return len(p.fields) <= len(other.fields) && slices.Equal(p.fields, other.fields[:len(p.fields)])
}

// filled returns a collection after the early run has stored an element in it.
func filled(old, stored Value, controlled bool) Value {
	result := mixed(old, stored)
	if controlled {
		result.Differs, result.Complains = true, stored.Complains
	}
	if result.Differs && !old.Differs {
		result.Early = ir.NonZero
	}
	return result
}

// overwritten returns a variable after a store that the answer brings about.
func overwritten(stored Value, how How) Value {
	result := Value{Differs: true, Complains: stored.Complains, NotFound: stored.NotFound}
	if how == Provoked {
		result.Early = stored.Early
	}
	return result
}

// absorb takes over what a callee has stored through an operand.
func (c *contrast) absorb(operand ir.Ref, after Value) {
	to := placeOf(c.fn, operand)
	if to.holder == ir.None || !after.Tainted() {
		return
	}
	if to.element {
		after = mixed(after)
	}
	c.values[to.holder] = c.values[to.holder].changed(to.fields, func(Value) Value { return after })
	if operand != to.holder {
		c.values[operand] = after
	}
}
