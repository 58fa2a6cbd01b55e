package flow

import (
	"slices"

	"github.com/startuplint/startuplint/internal/ir"
)

// value returns what is known of an operand, tainted or not.
func (c *contrast) value(ref ir.Ref) Value {
	if ref == ir.None {
		return Value{}
	}
	v := c.values[ref]
	if !v.Differs {
		v.Early = c.plainTruth(ref)
		v.Late = v.Early
	}
	return v
}

func (c *contrast) plainTruth(ref ir.Ref) ir.Truth {
	switch op := &c.fn.Ops[ref]; {
	case op.Kind == ir.Alloc && c.fn.IsEmptyCollection(ref):
		return ir.IsZero
	case op.Kind == ir.Alloc && op.Name == "":
		return ir.NonZero
	case op.Kind == ir.Append && c.value(op.Args[len(op.Args)-1]).Early == ir.NonZero:
		return ir.NonZero
	}
	return c.fn.Truth(ref)
}

func (c *contrast) operands(op *ir.Op) []Value {
	values := make([]Value, len(op.Args))
	for i, arg := range op.Args {
		values[i] = c.value(arg)
	}
	return values
}

func (c *contrast) tainted(ref ir.Ref) bool { return ref != ir.None && c.values[ref].Tainted() }

func (c *contrast) evaluate(ref ir.Ref) {
	op := &c.fn.Ops[ref]
	switch op.Kind {
	case ir.Phi:
		c.values[ref] = c.phi(ref)
	case ir.Store:
		c.store(ref)
	case ir.Call:
		c.call(ref)
	case ir.Extract, ir.Alloc, ir.Param, ir.Global:
		// A call sets its results, and a store its variable.
	default:
		c.values[ref] = Value{}
		if slices.ContainsFunc(op.Args, c.tainted) {
			c.values[ref] = c.derived(op)
		} else if c.gathersError(ref) {
			c.values[ref] = Failing
		}
	}
}

// gathersError reports whether the early run alone adds a new error to a list.
func (c *contrast) gathersError(ref ir.Ref) (gathers bool) {
	op := &c.fn.Ops[ref]
	if how, controlled := c.control(ref); op.Kind != ir.Append || !controlled || how != Provoked {
		return false
	}
	c.fn.Sources(op.Args[len(op.Args)-1:], func(source ir.Ref) bool {
		gathers = gathers || c.fn.Ops[source].Class == ir.Error && c.fn.Truth(source) == ir.NonZero
		return c.fn.Ops[source].Kind == ir.Alloc
	})
	return gathers
}

func (c *contrast) derived(op *ir.Op) Value {
	operands := c.operands(op)
	switch op.Kind {
	case ir.Field:
		return operands[0].field(op.Name)
	case ir.Element:
		if c.isIndexed(op) {
			return mixed(operands[0]) // a run that has an index has an element
		}
		if operands[0].Tainted() {
			return operands[0].part()
		}
	case ir.Load, ir.Box, ir.Assert:
		return operands[0]
	case ir.Append:
		return appended(operands)
	case ir.Compute:
		return computed(op.Formula, op.Class, operands)
	case ir.Closure:
		// Its captured variables are followed when it is called.
		return Value{Fields: map[string]Value{op.Name: mixed(operands...)}}
	}
	return mixed(operands...)
}

// isIndexed reports whether an operation takes a slice's element at an index that is not a constant.
func (c *contrast) isIndexed(op *ir.Op) bool {
	if op.Args[0] == ir.None || c.fn.Ops[op.Args[0]].Class != ir.Slice {
		return false
	}
	return op.Args[1] == ir.None || c.fn.Ops[op.Args[1]].Kind != ir.Const
}

func appended(parts []Value) Value {
	result := mixed(parts...)
	if slices.ContainsFunc(parts, func(v Value) bool { return v.Early == ir.NonZero }) {
		result.Early = ir.NonZero
	} else if !slices.ContainsFunc(parts, func(v Value) bool { return v.Early != ir.IsZero }) {
		result.Early = ir.IsZero
	}
	return result
}

func (c *contrast) phi(ref ir.Ref) Value {
	op := &c.fn.Ops[ref]
	early, late := c.inputs(ref, c.early), c.inputs(ref, c.late)
	b := op.Block
	chosen := c.early.blocks[b] && c.late.blocks[b] && !slices.Equal(early, late)
	for i, pred := range c.fn.Blocks[b].Preds {
		swayed := c.unsure[pred] && !c.unsure[b] || c.avoidable[pred] && !c.avoidable[b]
		chosen = chosen || swayed && op.Args[i] != ref && c.hasRival(op, i)
	}
	return choice(op.Class, c.valuesOf(early), c.valuesOf(late), chosen)
}

// hasRival reports whether a phi can take another value in place of one operand. What a loop's variable starts with is
// no rival to what a turn leaves in it.
func (c *contrast) hasRival(phi *ir.Op, operand int) bool {
	preds := c.fn.Blocks[phi.Block].Preds
	for i, pred := range preds {
		alike := (pred >= phi.Block) == (preds[operand] >= phi.Block)
		if alike && phi.Args[i] != phi.Args[operand] && (c.early.takes(pred, phi.Block) || c.late.takes(pred, phi.Block)) {
			return true
		}
	}
	return false
}

// inputs lists the operands that a phi can have in a run, other than itself.
func (c *contrast) inputs(phi ir.Ref, r run) []ir.Ref {
	op := &c.fn.Ops[phi]
	var taken, before []ir.Ref
	for i, pred := range c.fn.Blocks[op.Block].Preds {
		switch {
		case op.Args[i] == phi:
		case r.takes(pred, op.Block):
			taken = append(taken, op.Args[i])
		case !c.early.blocks[pred] && !c.late.blocks[pred] && op.Block <= c.firstBlock():
			before = append(before, op.Args[i])
		}
	}
	if taken == nil && r.blocks[op.Block] {
		// The loop round the source has left the variable as it was.
		taken = before
	}
	slices.Sort(taken)
	return slices.Compact(taken)
}

func (c *contrast) valuesOf(refs []ir.Ref) []Value {
	values := make([]Value, len(refs))
	for i, ref := range refs {
		values[i] = c.value(ref)
	}
	return values
}

// choice returns a value that is one of the early ones in the early run, and one of the late ones in the late run.
// Chosen tells that the answer has a say in which.
func choice(class ir.Class, early, late []Value, chosen bool) Value {
	if !chosen && !slices.ContainsFunc(early, Value.Tainted) && !slices.ContainsFunc(late, Value.Tainted) {
		return Value{}
	}
	e, l := joinAll(early), joinAll(late)
	result := e.join(l)
	result.Early, result.Late = e.Early, l.Late
	if class == ir.Error {
		// Other calls are taken to succeed, so an error that the answer chooses is its own doing.
		fails := func(v Value) bool { return v.Fails() || chosen && !v.Tainted() && v.Early == ir.NonZero }
		if !slices.ContainsFunc(early, fails) {
			return hiddenError(early)
		}
		return Value{Differs: true, Early: ir.NonZero, Late: ir.IsZero, Complains: true, NotFound: e.NotFound}
	}
	if chosen && !sameConstant(class, e, l) {
		result.Differs, result.Fields, result.Complains = true, nil, e.Complains
	}
	return result
}

// hiddenError returns the value of an error that only the late run has, if one of the values is that.
func hiddenError(values []Value) Value {
	if slices.ContainsFunc(values, func(v Value) bool { return v.Differs && v.Early == ir.IsZero && v.Late == ir.NonZero }) {
		return Lacking
	}
	return Value{}
}

// sameConstant reports whether both runs are sure to have one and the same value.
func sameConstant(class ir.Class, early, late Value) bool {
	if early.Tainted() || late.Tainted() || early.Early != late.Late {
		return false
	}
	return early.Early == ir.IsZero || early.Early == ir.NonZero && class == ir.Bool
}

func joinAll(values []Value) Value {
	if len(values) == 0 {
		return Value{}
	}
	joined := values[0]
	for _, v := range values[1:] {
		joined = joined.join(v)
	}
	return joined
}
