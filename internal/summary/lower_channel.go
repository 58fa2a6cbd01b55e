package summary

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/startuplint/startuplint/internal/ir"
	"github.com/startuplint/startuplint/internal/known"
)

func isTimer(channel ssa.Value) bool {
	t, ok := channel.Type().Underlying().(*types.Chan)
	return ok && known.IsTime(t.Elem())
}

// isStop reports whether a channel can carry nothing but the news that it is closed.
func isStop(channel ssa.Value) bool {
	t, ok := channel.Type().Underlying().(*types.Chan)
	if !ok {
		return false
	}
	empty, ok := t.Elem().Underlying().(*types.Struct)
	return ok && empty.NumFields() == 0
}

func (l *lowering) receive(channel ssa.Value, flags ir.Flags, pause bool) ir.Ref {
	op := ir.Op{Kind: ir.Receive, Flags: flags, Args: l.operands(channel)}
	if t, ok := channel.Type().Underlying().(*types.Chan); ok {
		op = l.typed(op, t.Elem())
	}
	if pause {
		op.Role = known.Sleep
	}
	return l.emit(op)
}

// A selectCase is one case of a select statement.
type selectCase struct {
	statement *ssa.Select
	index     int
}

// selectStatement moves each case to the start of its body, so that it orders only the code that runs after it.
func (l *lowering) selectStatement(statement *ssa.Select) {
	for i := range statement.States {
		c := selectCase{statement, i}
		switch body := c.body(); {
		case !statement.Blocking && (body == nil || len(body.Preds) > 1) && statement.States[i].Dir == types.RecvOnly:
			// An empty case beside a default holds nothing back.
		case body != nil && l.index[body.Index] > l.index[statement.Block().Index]:
			l.cases[body] = append(l.cases[body], c)
		default:
			l.selectCase(c)
		}
	}
}

// body finds the block that go/ssa branches to when the case is chosen.
func (c selectCase) body() *ssa.BasicBlock {
	if test := c.test(); test != nil {
		return test.Succs[0]
	}
	return nil
}

// test finds the block that asks whether the case was chosen.
func (c selectCase) test() *ssa.BasicBlock {
	chosen := c.extract(0)
	if chosen == nil {
		return nil
	}
	for _, use := range *chosen.Referrers() {
		test, ok := use.(*ssa.BinOp)
		if !ok || len(test.Block().Succs) != 2 {
			continue
		}
		if index, ok := test.Y.(*ssa.Const); ok && index.Int64() == int64(c.index) {
			return test.Block()
		}
	}
	return nil
}

func (c selectCase) extract(index int) *ssa.Extract {
	for _, use := range *c.statement.Referrers() {
		if extract, ok := use.(*ssa.Extract); ok && extract.Index == index {
			return extract
		}
	}
	return nil
}

func (l *lowering) selectCase(c selectCase) {
	state := c.statement.States[c.index]
	l.pos = state.Pos
	if state.Dir == types.SendOnly {
		l.emit(ir.Op{Kind: ir.Send, Flags: ir.Selected, Args: l.operands(state.Chan, state.Send)})
		return
	}
	// A timer beside channels that bring work is a deadline or a heartbeat, not a pause.
	pause := isTimer(state.Chan) && c.statement.Blocking
	result := 2
	for i, other := range c.statement.States {
		pause = pause && other.Dir == types.RecvOnly && (isTimer(other.Chan) || isStop(other.Chan))
		if i < c.index && other.Dir == types.RecvOnly {
			result++
		}
	}
	received := l.receive(state.Chan, ir.Selected, pause)
	if value := c.extract(result); value != nil {
		l.refs[value] = received
	}
}

// separateCases gives back a block to each empty case of a blocking select, which go/ssa merges with what follows.
func separateCases(fn *ssa.Function) {
	for _, block := range fn.Blocks {
		for _, instr := range block.Instrs {
			statement, ok := instr.(*ssa.Select)
			if !ok || !statement.Blocking {
				continue
			}
			for i := range statement.States {
				if test := (selectCase{statement, i}).test(); test != nil && len(test.Succs[0].Preds) > 1 {
					next := test.Succs[0]
					body := &ssa.BasicBlock{
						Index: len(fn.Blocks), Instrs: []ssa.Instruction{new(ssa.Jump)},
						Preds: []*ssa.BasicBlock{test}, Succs: []*ssa.BasicBlock{next},
					}
					test.Succs[0], next.Preds[slices.Index(next.Preds, test)] = body, body
					fn.Blocks = append(fn.Blocks, body)
				}
			}
		}
	}
}
