package flow

import (
	"slices"

	"github.com/startuplint/startuplint/internal/ir"
	"github.com/startuplint/startuplint/internal/known"
	"github.com/startuplint/startuplint/internal/world"
)

// How tells how an early answer bears on an operation.
type How uint8

// The ways.
const (
	// Fed runs either way, with an operand that follows from the answer.
	Fed How = iota
	// Provoked runs on the early answer, and need not on the true one.
	Provoked
	// Skipped runs only on the true answer.
	Skipped
	// Swayed hangs on a branch on the answer that could go either way.
	Swayed
	// Panics uses a nil or an element that the early answer lacks.
	Panics
)

// A Change is an operation that an early answer bears on. A call stands for all that it does.
type Change struct {
	// Path leads to the operation, which may have no step of its own.
	*world.Path
	How How
	// Operands holds the operation's operands, if any is tainted.
	Operands []Value
	// Followed marks a call whose callee has changes of its own for those operands.
	Followed bool
}

// Misleads reports whether the operation is given wrong data.
func (c Change) Misleads() bool { return slices.ContainsFunc(c.Operands, Value.Misleads) }

// Complains reports whether the operation is given the error.
func (c Change) Complains() bool {
	return slices.ContainsFunc(c.Operands, func(v Value) bool { return v.Tainted() && !v.Misleads() })
}

// list adds the changes of a frame that is entered from the end of a path. Like gives the scope and the goroutine.
func (c *contrast) list(up, like *world.Path, trace *Trace, listed map[*contrast]bool) {
	if listed[c] {
		return
	}
	listed[c] = true
	for _, own := range c.ownChanges() {
		own.Path = &world.Path{Step: own.step, Up: up, Scope: like.Scope, Launch: like.Launch}
		trace.changes = append(trace.changes, own.Change)
		for _, callee := range c.calls[own.step.Ref] {
			callee.list(&world.Path{Step: callee.step, Up: up, Scope: like.Scope, Launch: like.Launch}, like, trace, listed)
		}
	}
}

// An ownChange is a Change without the path, which differs from one trace to the next.
type ownChange struct {
	Change
	step *world.Step
}

func (c *contrast) ownChanges() []ownChange {
	if c.changes == nil {
		c.changes = []ownChange{}
		for ref := range ir.Ref(len(c.fn.Ops)) {
			if change, ok := c.change(ref); ok {
				c.changes = append(c.changes, ownChange{change, &world.Step{Frame: c.frame, Ref: ref}})
			}
		}
	}
	return c.changes
}

func (c *contrast) change(ref ir.Ref) (Change, bool) {
	op := &c.fn.Ops[ref]
	if ref == c.source || !c.follows(ref) {
		return Change{}, false
	}
	if c.early.blocks[op.Block] && !c.unsure[op.Block] && c.panics(op) {
		return Change{How: Panics}, true
	}
	if !slices.Contains([]ir.Kind{ir.Call, ir.Store, ir.Send, ir.Close, ir.Print, ir.Halt}, op.Kind) {
		return Change{}, false
	}
	how, controlled := c.control(ref)
	change := Change{Followed: c.calls[ref] != nil}
	if controlled {
		change.How = how
	}
	if c.early.blocks[op.Block] && slices.ContainsFunc(op.Args, c.tainted) {
		change.Operands = c.operands(op)
	}
	return change, controlled || change.Operands != nil || change.Followed
}

// panics reports whether an operation goes through a pointer, an interface or an index that the early run lacks.
func (c *contrast) panics(op *ir.Op) bool {
	if len(op.Args) == 0 || op.Args[0] == ir.None {
		return false
	}
	base, value := &c.fn.Ops[op.Args[0]], c.values[op.Args[0]]
	switch {
	case op.Kind == ir.Compute && op.Formula == known.Divides:
		divisor := c.value(op.Args[1])
		return divisor.Differs && divisor.Early == ir.IsZero
	case op.Kind == ir.Call && known.PanicsOnError(op.Name):
		return value.Fails()
	case op.Kind == ir.Call && known.NeedsElement(op.Name):
		return c.isAbsent(op.Args[0])
	}
	if op.Kind == ir.Store && base.Kind == ir.Element && base.Args[0] != ir.None {
		return op.Class != ir.Other && c.seeds[base.Args[0]].NilMap
	}
	if !c.isAbsent(op.Args[0]) {
		return false
	}
	switch op.Kind {
	case ir.Field:
		return base.Class == ir.Pointer
	case ir.Load, ir.Store:
		// A parameter may be the address of a variable that is zero.
		isPointer := base.Class == ir.Pointer || base.Class == ir.Logger && op.Kind == ir.Load
		return isPointer && base.Kind != ir.Param && base.Kind != ir.Global || base.Class == ir.Interface && base.Kind == ir.Load
	case ir.Element:
		// The first element, or the last.
		isEnd := op.Args[1] != ir.None && (c.fn.Ops[op.Args[1]].Kind == ir.Const || c.countsBack(op.Args[1]))
		return base.Class == ir.Slice && isEnd
	case ir.Assert:
		return base.Class == ir.Interface && !op.Has(ir.Tuple)
	case ir.Call:
		return c.needsReceiver(op, base.Class)
	case ir.Send, ir.Receive, ir.Close:
		return base.Class == ir.Channel && !op.Has(ir.Selected)
	}
	return false
}

// isAbsent reports whether a value is zero in the early run only. An address stands for its variable, and is never so.
func (c *contrast) isAbsent(ref ir.Ref) bool {
	op, value := &c.fn.Ops[ref], c.values[ref]
	isCaptured := op.Kind == ir.Param && op.Number >= int64(c.fn.Params)
	isAddress := op.Kind == ir.Alloc || op.Kind == ir.Field || op.Kind == ir.Element || isCaptured
	return value.Differs && value.Early == ir.IsZero && !isAddress
}

// countsBack reports whether an index is a length that the early run finds to be zero, less something.
func (c *contrast) countsBack(index ir.Ref) bool {
	op := &c.fn.Ops[index]
	return op.Kind == ir.Compute && op.Formula == known.Minus && c.values[op.Args[0]].Differs && c.values[op.Args[0]].Early == ir.IsZero
}

// needsReceiver reports whether a call panics if its first operand is nil. A callee with a summary speaks for itself.
func (c *contrast) needsReceiver(call *ir.Op, receiver ir.Class) bool {
	switch receiver {
	case ir.Function:
		return call.Name == ""
	case ir.Interface:
		return call.Has(ir.Dynamic)
	case ir.Pointer:
		return call.Has(ir.Method) && c.frame.World.Program.Func(call.Name) == nil && !known.AcceptsNil(call.Name)
	}
	return false
}
