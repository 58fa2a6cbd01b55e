package order

import (
	"slices"

	"github.com/startuplint/startuplint/internal/ir"
	"github.com/startuplint/startuplint/internal/known"
)

// A fact is what is known of a value while the thing is not ready.
type fact struct {
	truth ir.Truth
	// from is the effect that the value follows from, if any.
	from *effect
}

// or merges in the fact of one more path. Where two paths differ, the choice between them is not readiness's doing.
func (f fact) or(other fact, first bool) fact {
	switch {
	case first:
		return other
	case f.truth == other.truth && f.from == nil:
		return other
	case f.truth == other.truth:
		return f
	case f.truth == ir.Unknown:
		return f
	case other.truth == ir.Unknown:
		return other
	}
	return fact{}
}

// A worksheet holds, by operation, the facts that one evaluation has worked out. All the runs of a graph share it.
type worksheet struct {
	entries []worked
	round   int
}

// A worked fact is valid in its round only.
type worked struct {
	fact
	round int
}

func (u *run) value(ref ir.Ref) fact {
	if u.sheet.round++; len(u.sheet.entries) < len(u.fn.Ops) {
		u.sheet.entries = make([]worked, 2*len(u.fn.Ops))
	}
	return u.evaluate(ref)
}

// valueAt is value, and also knows what a branch above the operation has tested.
func (u *run) valueAt(ref, at ir.Ref) fact {
	f := u.value(ref)
	if f.truth == ir.Unknown {
		f.truth = u.fn.TruthAt(ref, at)
	}
	return f
}

// evaluate knows nothing of a value that it is still working on.
func (u *run) evaluate(ref ir.Ref) fact {
	if ref == ir.None {
		return fact{}
	}
	entry := &u.sheet.entries[ref]
	if entry.round != u.sheet.round {
		*entry = worked{round: u.sheet.round}
		entry.fact = u.derive(ref)
	}
	return entry.fact
}

func (u *run) derive(ref ir.Ref) fact {
	op := &u.fn.Ops[ref]
	if e := u.byRef[ref]; e != nil && !op.Has(ir.Tuple) {
		return e.result(0)
	}
	if slices.Contains(u.present, ref) {
		return fact{truth: ir.NonZero}
	}
	switch op.Kind {
	case ir.Param:
		return fact{truth: u.args.truth(op.Number)}
	case ir.Extract:
		return u.byRef[op.Args[0]].result(int(op.Number))
	case ir.Phi:
		return u.merge(ref)
	case ir.Assert:
		return u.evaluate(op.Args[0])
	case ir.Compute:
		return u.compute(op)
	case ir.Load:
		if address := op.Args[0]; address != ir.None && u.fn.Ops[address].Kind == ir.Alloc {
			return u.local(address)
		} else if entry := u.entry(address); entry.from != nil {
			return entry
		}
	case ir.Call:
		return fact{from: u.sourceOf(op.Args)}
	}
	return fact{truth: u.fn.Truth(ref)}
}

// entry evaluates a lookup in a map that stays empty.
func (u *run) entry(address ir.Ref) fact {
	if address == ir.None || u.fn.Ops[address].Kind != ir.Element {
		return fact{}
	}
	if table := u.fn.Ops[address].Args[0]; table != ir.None && u.fn.Ops[table].Class == ir.Map {
		if f := u.evaluate(table); f.truth == ir.IsZero {
			return f
		}
	}
	return fact{}
}

func (e *effect) result(index int) fact {
	if e == nil {
		return fact{}
	}
	if truth, ok := e.answers[index]; ok {
		return fact{truth, e}
	}
	return fact{}
}

// sourceOf returns an effect that one of the verdicts or errors among the operands follows from, or nil.
func (u *run) sourceOf(operands []ir.Ref) *effect {
	for _, operand := range operands {
		if operand != ir.None && u.fn.Ops[operand].Kind == ir.Alloc {
			if from := u.sourceOf(errorsIn(u.fn, operand)); from != nil {
				return from
			}
		}
		if operand == ir.None || u.fn.Ops[operand].Class >= ir.Pointer {
			continue
		}
		if from := u.evaluate(operand).from; from != nil {
			return from
		}
	}
	return nil
}

// errorsIn returns the errors that a list is made of, as the arguments of errors.Join are.
func errorsIn(fn *ir.Func, list ir.Ref) (errs []ir.Ref) {
	for _, op := range fn.Ops[list:fn.Blocks[fn.Ops[list].Block].End] {
		if op.Kind == ir.Store && op.Class == ir.Error && op.Args[0] != list && fn.Root(op.Args[0]) == list {
			errs = append(errs, op.Args[1])
		}
	}
	return errs
}

// merge evaluates a phi. A visited loop ends only after a turn, so what its variables held before that is gone.
func (u *run) merge(phi ir.Ref) (merged fact) {
	op := &u.fn.Ops[phi]
	_, visited := u.visited[op.Block]
	if visited && !u.hasTurned(op.Block) {
		return fact{}
	}
	first, narrowed := true, false
	for i, pred := range u.fn.Blocks[op.Block].Preds {
		switch {
		case u.stops != nil && !u.takes(pred, op.Block):
			narrowed = narrowed || pred < op.Block
		case visited && pred < op.Block, op.Args[i] == phi:
		default:
			merged, first = merged.or(u.evaluate(op.Args[i]), first), false
		}
	}
	if narrowed && merged.from == nil && merged.truth != ir.Unknown {
		merged.from = u.holderBefore(phi) // as in "a.HasSynced() && b.HasSynced()"
	}
	return merged
}

// holderBefore returns the last effect that can hold something back on the way to an operation, or nil.
func (u *run) holderBefore(ref ir.Ref) *effect {
	for _, e := range slices.Backward(u.effects) {
		if u.holdsAt(e) && u.fn.Precedes(e.at.Ref, ref) {
			return e
		}
	}
	return nil
}

// local evaluates a variable that is kept in memory, as a result is in a function that defers.
func (u *run) local(variable ir.Ref) fact {
	for _, ref := range u.fn.StoresTo(variable) {
		if op := &u.fn.Ops[ref]; op.Args[0] == variable && u.reaches(ref) {
			if from := u.evaluate(op.Args[1]).from; from != nil {
				return fact{from: from}
			}
		}
	}
	return fact{}
}

func (u *run) compute(op *ir.Op) fact {
	if op.Formula == known.Failure {
		return fact{truth: ir.NonZero}
	}
	if len(op.Args) == 0 || op.Args[0] == ir.None {
		return fact{}
	}
	if op.Class == ir.Error && u.fn.Ops[op.Args[0]].Class == ir.Context {
		return fact{truth: ir.IsZero} // the program has not been told to stop
	}
	operand := u.evaluate(op.Args[0])
	switch op.Formula {
	case known.Same:
		return operand
	case known.Not:
		return fact{operand.truth.Not(), operand.from}
	case known.ZeroOnly, known.Absent:
		if operand.truth == ir.IsZero {
			return operand
		}
	case known.Greater, known.Less:
		if op.Formula == known.Greater && operand.from == nil && u.fn.Truth(op.Args[1]) == ir.IsZero && u.fn.Ops[op.Args[0]].Kind == ir.Param {
			return operand // a constant count or duration that is not zero is taken to be positive
		}
		if length := op.Args[1]; op.Formula == known.Less && operand.from == nil && length != ir.None && u.fn.Ops[length].Formula == known.Same {
			if f := u.evaluate(length); f.truth == ir.IsZero && f.from != nil {
				return f // a loop over a list that stays empty
			}
		}
		if operand.truth == ir.IsZero && operand.from != nil {
			return belowBound(op.Formula, operand)
		}
	}
	if operand.from != nil {
		return fact{from: operand.from}
	}
	return fact{from: u.sourceOf(op.Args)}
}

// belowBound compares a count that is still zero with the bound that the program waits for it to reach.
func belowBound(formula known.Formula, count fact) fact {
	if formula == known.Less {
		count.truth = ir.NonZero
	}
	return count
}
