package summary

import (
	"go/constant"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/startuplint/startuplint/internal/ir"
)

// A lowering turns one SSA function into operations.
type lowering struct {
	*builder
	fn   *ssa.Function
	out  *ir.Func
	refs map[ssa.Value]ir.Ref
	// index maps an SSA block to its place in out.Blocks, or to -1 if nothing reaches it.
	index []int32
	// cases holds the select cases that begin each block.
	cases  map[*ssa.BasicBlock][]selectCase
	defers []*ssa.Defer
	phis   []*ssa.Phi
	pos    token.Pos
}

func lower(b *builder, fn *ssa.Function, out *ir.Func) {
	l := &lowering{builder: b, fn: fn, out: out, refs: map[ssa.Value]ir.Ref{}, cases: map[*ssa.BasicBlock][]selectCase{}}
	separateCases(fn)
	order := l.orderBlocks()
	for _, block := range order {
		l.block(block)
	}
	l.deferredBlocks(order)
	for from, block := range out.Blocks {
		for _, to := range block.Succs {
			out.Blocks[to].Preds = append(out.Blocks[to].Preds, int32(from))
		}
	}
	for _, phi := range l.phis {
		l.linkPhi(phi, order)
	}
}

func (l *lowering) successors(block *ssa.BasicBlock) []*ssa.BasicBlock {
	if slices.ContainsFunc(block.Instrs, l.halts) {
		return nil
	}
	return ways(block)
}

// ways returns the blocks that can follow one. A branch on a constant has one way only.
func ways(block *ssa.BasicBlock) []*ssa.BasicBlock {
	branch, ok := block.Instrs[len(block.Instrs)-1].(*ssa.If)
	if !ok {
		return block.Succs
	}
	switch holds, fixed := constantCondition(branch.Cond); {
	case !fixed:
		return block.Succs
	case holds:
		return block.Succs[:1]
	}
	return block.Succs[1:]
}

// constantCondition also knows the "0 < 2" with which go/ssa enters a range over a constant.
func constantCondition(v ssa.Value) (holds, fixed bool) {
	switch v := v.(type) {
	case *ssa.Const:
		return constant.BoolVal(v.Value), true
	case *ssa.BinOp:
		x, isConstX := v.X.(*ssa.Const)
		y, isConstY := v.Y.(*ssa.Const)
		if isConstX && isConstY && v.Op == token.LSS && x.Value != nil && y.Value != nil {
			return constant.Compare(x.Value, v.Op, y.Value), true
		}
	}
	return false, false
}

// orderBlocks lists the reachable blocks in reverse postorder, true branches first.
func (l *lowering) orderBlocks() []*ssa.BasicBlock {
	l.index = slices.Repeat([]int32{-1}, len(l.fn.Blocks))
	var order []*ssa.BasicBlock
	var visit func(*ssa.BasicBlock)
	visit = func(block *ssa.BasicBlock) {
		l.index[block.Index] = 0
		for _, next := range slices.Backward(l.successors(block)) {
			if l.index[next.Index] < 0 {
				visit(next)
			}
		}
		order = append(order, block)
	}
	visit(l.fn.Blocks[0])
	slices.Reverse(order)
	for i, block := range order {
		l.index[block.Index] = int32(i)
	}
	return order
}

func (l *lowering) block(block *ssa.BasicBlock) {
	out := ir.Block{First: ir.Ref(len(l.out.Ops)), Cond: ir.None}
	if block.Index == 0 {
		l.parameters()
	}
	for _, c := range l.cases[block] {
		l.selectCase(c)
	}
	for _, instr := range block.Instrs {
		if instr.Pos().IsValid() {
			l.pos = instr.Pos()
		}
		if branch, ok := instr.(*ssa.If); ok && len(ways(block)) == 2 {
			out.Cond = l.ref(branch.Cond)
		}
		l.instruction(instr)
		if l.halts(instr) {
			l.emit(ir.Op{Kind: ir.Halt})
			break
		}
	}
	for _, next := range l.successors(block) {
		out.Succs = append(out.Succs, l.index[next.Index])
	}
	out.End = ir.Ref(len(l.out.Ops))
	l.out.Blocks = append(l.out.Blocks, out)
}

func (l *lowering) parameters() {
	l.pos = l.fn.Pos()
	for i, param := range l.fn.Params {
		l.define(param, ir.Op{Kind: ir.Param, Number: int64(i), Name: param.Name()})
	}
	for i, free := range l.fn.FreeVars {
		op := l.typed(ir.Op{Kind: ir.Param, Number: int64(len(l.fn.Params) + i), Name: free.Name()}, pointee(free.Type()))
		op.Flags |= ir.Tracked
		l.refs[free] = l.emit(op)
	}
}

func (l *lowering) linkPhi(phi *ssa.Phi, order []*ssa.BasicBlock) {
	preds := l.out.Blocks[l.index[phi.Block().Index]].Preds
	args := make([]ir.Ref, len(preds))
	for i, pred := range preds {
		args[i] = l.lookup(phi.Edges[slices.Index(phi.Block().Preds, order[pred])])
	}
	l.out.Ops[l.refs[phi]].Args = args
}

func (l *lowering) lookup(v ssa.Value) ir.Ref {
	if ref, ok := l.refs[v]; ok {
		return ref
	}
	return ir.None
}

func (l *lowering) emit(op ir.Op) ir.Ref {
	op.Block = int32(len(l.out.Blocks))
	switch op.Kind {
	case ir.Call, ir.Print, ir.Field, ir.Load, ir.Store, ir.Send, ir.Receive, ir.Close, ir.Return, ir.Halt, ir.Alloc, ir.Closure, ir.Assert:
		at := l.position(l.pos)
		op.Line, op.Column = int32(at.Line), int32(at.Column)
	}
	l.out.Ops = append(l.out.Ops, op)
	return ir.Ref(len(l.out.Ops) - 1)
}

// typed fills in what an operation keeps of its type.
func (l *lowering) typed(op ir.Op, t types.Type) ir.Op {
	d := l.types.describe(t)
	op.Class, op.Shape, op.Type = d.class, d.shape, d.name
	if d.tracked {
		op.Flags |= ir.Tracked
	}
	return op
}

func (l *lowering) define(v ssa.Value, op ir.Op) { l.refs[v] = l.emit(l.typed(op, v.Type())) }

func (l *lowering) operands(values ...ssa.Value) []ir.Ref {
	refs := make([]ir.Ref, len(values))
	for i, v := range values {
		refs[i] = l.ref(v)
	}
	return refs
}

func (l *lowering) instruction(instr ssa.Instruction) {
	switch instr := instr.(type) {
	case *ssa.Call:
		l.refs[instr] = l.call(instr, 0)
	case *ssa.Go:
		l.call(instr, ir.Go)
	case *ssa.Defer:
		l.defers = append(l.defers, instr)
	case *ssa.Store:
		l.store(instr)
	case *ssa.MapUpdate:
		l.storeElement(instr.Map, instr.Key, l.ref(instr.Value), instr.Value.Type())
	case *ssa.Send:
		l.emit(ir.Op{Kind: ir.Send, Args: l.operands(instr.Chan, instr.X)})
	case *ssa.Select:
		l.selectStatement(instr)
	case *ssa.Return:
		l.emit(ir.Op{Kind: ir.Return, Args: l.operands(instr.Results...)})
	case *ssa.Panic:
		// One with no position is go/ssa's own, such as that for a select which matches no case.
		if instr.Pos().IsValid() {
			l.emit(ir.Op{Kind: ir.Halt})
		}
	case *ssa.Phi:
		l.define(instr, ir.Op{Kind: ir.Phi})
		l.phis = append(l.phis, instr)
		for _, edge := range instr.Edges {
			if _, computed := edge.(ssa.Instruction); !computed {
				l.ref(edge)
			}
		}
	case ssa.Value:
		l.value(instr)
	}
}
