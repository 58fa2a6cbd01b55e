package replay

import (
	"slices"

	"github.com/startuplint/startuplint/internal/ir"
	"github.com/startuplint/startuplint/internal/known"
	"github.com/startuplint/startuplint/internal/world"
)

// A turn plays one of several calls that a single operation makes. It reports whether the results are known.
type turn func(*activation) ([]objectSet, bool)

// inTurn plays the calls of the current operation one after another, in a frame whose function does just that. If a
// failure stops them, that function returns at the first.
func (a *activation) inTurn(turns []turn, failureStops bool) (results []objectSet, followed bool) {
	fn, calls := sequenceOf(a.frame.Func, &a.ops[a.ref], len(turns), failureStops)
	frame := &world.Frame{World: a.World, Func: fn}
	frame.Callers = world.Steps{a.add(world.Step{Kind: world.Call, Callee: frame})}
	inner := &activation{player: a.player, frame: frame, ops: fn.Ops, values: make([]objectSet, len(fn.Ops))}
	tables := a.tables
	a.tables = nil
	for i, play := range turns {
		inner.ref = calls[i]
		theirs, ok := play(inner)
		results, followed = merge(results, theirs), followed || ok
	}
	a.tables = tables
	return results, followed
}

// A sequence is a function under construction that makes one call several times.
type sequence struct {
	fn   *ir.Func
	call ir.Op
	// first is where the block under construction begins.
	first ir.Ref
}

func sequenceOf(outer *ir.Func, call *ir.Op, turns int, failureStops bool) (*ir.Func, []ir.Ref) {
	s := &sequence{call: *call, fn: &ir.Func{
		ID: outer.ID + "$turns", Name: outer.Name, Package: outer.Package, File: outer.File, Line: call.Line, Column: call.Column,
		Traits: ir.Literal, Params: int32(len(call.Args)), Results: make([]ir.Result, call.Number),
	}}
	if call.Number > 0 {
		s.fn.Results[0] = ir.Result{Class: call.Class, Type: call.Type}
	}
	if call.Has(ir.Fallible) {
		s.fn.Results[call.Number-1] = ir.Result{Class: ir.Error}
	}
	s.call.Flags &^= ir.Deferred
	s.call.Args = nil
	for i := range call.Args {
		s.call.Args = append(s.call.Args, s.emit(ir.Op{Kind: ir.Param, Number: int64(i), Flags: ir.Tracked}))
	}
	var calls []ir.Ref
	// pending holds, for each result, the values that no return has passed on yet.
	pending := make([][]ir.Ref, call.Number)
	for i := range turns {
		calls = append(calls, s.emit(s.call))
		results := s.results(calls[i])
		if failureStops && len(results) > 0 && i < turns-1 {
			s.returnOnFailure(results)
			continue
		}
		for r, result := range results {
			pending[r] = append(pending[r], result)
		}
	}
	var merged []ir.Ref
	for r, values := range pending {
		merged = append(merged, s.emit(ir.Op{Kind: ir.Compute, Class: s.fn.Results[r].Class, Formula: known.Same, Args: values}))
	}
	s.emit(ir.Op{Kind: ir.Return, Args: merged})
	s.endBlock(ir.None)
	for from, block := range s.fn.Blocks {
		for _, to := range block.Succs {
			s.fn.Blocks[to].Preds = []int32{int32(from)}
		}
	}
	return s.fn, calls
}

func (s *sequence) emit(op ir.Op) ir.Ref {
	op.Block, op.Line, op.Column = int32(len(s.fn.Blocks)), s.call.Line, s.call.Column
	s.fn.Ops = append(s.fn.Ops, op)
	return ir.Ref(len(s.fn.Ops) - 1)
}

func (s *sequence) endBlock(cond ir.Ref, succs ...int32) {
	end := ir.Ref(len(s.fn.Ops))
	s.fn.Blocks = append(s.fn.Blocks, ir.Block{First: s.first, End: end, Cond: cond, Succs: succs})
	s.first = end
}

func (s *sequence) results(call ir.Ref) (results []ir.Ref) {
	if len(s.fn.Results) == 1 {
		return []ir.Ref{call}
	}
	for i, result := range s.fn.Results {
		results = append(results, s.emit(ir.Op{Kind: ir.Extract, Class: result.Class, Number: int64(i), Args: []ir.Ref{call}}))
	}
	return results
}

// returnOnFailure returns the results if the last is an error, or else is false.
func (s *sequence) returnOnFailure(results []ir.Ref) {
	failed := ir.Op{Kind: ir.Compute, Class: ir.Bool, Formula: known.Not, Args: results[len(results)-1:]}
	if s.call.Has(ir.Fallible) {
		failed.Formula = known.Same
	}
	block := int32(len(s.fn.Blocks))
	s.endBlock(s.emit(failed), block+1, block+2)
	s.emit(ir.Op{Kind: ir.Return, Args: results})
	s.endBlock(ir.None)
}

// maxTables bounds the lists, innermost first, that the targets of a call are looked up in.
const maxTables = 4

// isTable reports whether the targets of a call are the entries of a list that a loop is going through.
func (a *activation) isTable(targets objectSet, step world.Step) bool {
	if len(targets) < 2 || step.Kind != world.Call || step.Via != world.Direct || slices.ContainsFunc(targets, actsOnView) {
		return false
	}
	return slices.ContainsFunc(a.tables[max(0, len(a.tables)-maxTables):], func(table *object) bool {
		return table.holdsNear(targets[0], tableDepth) && table.holdsNear(last(targets), tableDepth)
	})
}

func actsOnView(o *object) bool {
	if o.kind == function && o.closure.Has(ir.Method) {
		return slices.ContainsFunc(union(o.bindings), isView)
	}
	return o.kind == view
}

// tableDepth reaches from a list's elements through a pointer and a field to what that holds.
const tableDepth = 3

func (o *object) holdsNear(other *object, depth int) bool {
	if slices.Contains(o.contents, other) {
		return true
	}
	holds := func(inner *object) bool { return inner.holdsNear(other, depth-1) }
	return depth > 1 && (slices.ContainsFunc(o.fields, holds) || slices.ContainsFunc(o.contents, holds))
}

// throughTable plays the current call once for each entry of a table, in their order.
func (a *activation) throughTable(targets objectSet, play func(*activation, objectSet) ([]objectSet, bool)) ([]objectSet, bool) {
	turns := make([]turn, len(targets))
	for i, target := range targets {
		turns[i] = func(inner *activation) ([]objectSet, bool) { return play(inner, objectSet{target}) }
	}
	return a.inTurn(turns, a.failureEndsLoop())
}

// failureEndsLoop reports whether an error from the current call, or else a false, keeps it from being made again.
func (a *activation) failureEndsLoop() bool {
	fn, op := a.frame.Func, &a.ops[a.ref]
	failure := ir.NonZero
	if !op.Has(ir.Fallible) {
		if op.Number != 1 || op.Class != ir.Bool {
			return false
		}
		failure = ir.IsZero
	}
	result := fn.Result(a.ref, int(op.Number)-1)
	if result == ir.None {
		return false
	}
	outcome := fn.Assume(result, failure)
	return !outcome.Repeats() && !outcome.Ignored()
}
