package ir

import (
	"slices"

	"github.com/startuplint/startuplint/internal/known"
)

// An evaluation is an Outcome while it is worked out.
type evaluation struct {
	*Outcome
	uses *uses
	// due holds the reached blocks to visit, and touched the blocks in which something has changed since their last visit.
	due, touched bitset
	// marked holds the branches whose blocks are in decided, and in undecided, already.
	marked [2]bitset
}

// Assume follows the function from source on, given the truth of its value.
func (f *Func) Assume(source Ref, truth Truth) *Outcome {
	e := evaluation{Outcome: &Outcome{fn: f, source: source}, uses: &f.flow().uses}
	allocate(len(f.Blocks), &e.reached, &e.ways[0], &e.ways[1], &e.decided, &e.undecided, &e.branches)
	allocate(len(f.Blocks), &e.due, &e.touched, &e.marked[0], &e.marked[1])
	allocate(len(f.Ops), &e.depends, &e.zero, &e.nonZero)
	e.learn(source, truth)
	e.reach(f.Ops[source].Block)
	for e.due.next(0) >= 0 {
		for b := e.due.next(0); b >= 0; b = e.due.next(b + 1) {
			e.visit(b)
		}
		if e.due.next(0) < 0 {
			e.skippedStores()
		}
	}
	return e.Outcome
}

func (e *evaluation) reach(b int32) {
	if !e.reached.has(b) {
		e.reached.add(b)
		e.due.add(b)
	}
}

func (e *evaluation) touch(b int32) {
	e.touched.add(b)
	if e.reached.has(b) {
		e.due.add(b)
	}
}

// skippedStores makes a local variable depend on the value if that keeps a store to it from running.
func (e *evaluation) skippedStores() {
	for b := e.decided.next(0); b >= 0; b = e.decided.next(b + 1) {
		for ref := e.fn.Blocks[b].First; !e.reached.has(b) && ref < e.fn.Blocks[b].End; ref++ {
			if op := &e.fn.Ops[ref]; op.Kind == Store && op.Class != Error {
				if root := e.fn.local(op.Args[0]); root != None && !e.Depends(root) && !e.Controls(root) {
					e.learn(root, Unknown)
				}
			}
		}
	}
}

// local returns the local variable that an address lies in, or None.
func (f *Func) local(address Ref) Ref {
	if root := f.Root(address); root != None && f.Ops[root].Kind == Alloc {
		return root
	}
	return None
}

// visit evaluates a block, and opens the ways out of it.
func (e *evaluation) visit(b int32) {
	block := &e.fn.Blocks[b]
	e.due.remove(b)
	if e.touched.has(b) {
		e.touched.remove(b)
		for ref := block.First; ref < block.End; ref++ {
			if ref != e.source {
				e.evaluate(ref)
			}
		}
	}
	truth := Unknown
	if e.Depends(block.Cond) && len(block.Succs) == 2 {
		truth = e.Truth(block.Cond)
		e.branch(b, truth)
	}
	for i, to := range block.Succs {
		if truth == Unknown || (truth == NonZero) == (i == 0) {
			e.open(b, i, to)
		}
	}
}

// branch marks the blocks that a branch on the value controls.
func (e *evaluation) branch(b int32, truth Truth) {
	control, marked := e.decided, e.marked[0]
	if truth == Unknown {
		control, marked = e.undecided, e.marked[1]
	}
	if marked.has(b) {
		return
	}
	marked.add(b)
	e.branches.add(b)
	e.touchAround(b)
	for _, way := range e.fn.Blocks[b].Succs {
		e.fn.controlled(b, way, func(c int32) {
			if !control.has(c) {
				control.add(c)
				e.touchAround(c)
			}
		})
	}
}

// touchAround touches a block and those whose phis choose by it.
func (e *evaluation) touchAround(b int32) {
	e.touch(b)
	for _, next := range e.fn.Blocks[b].Succs {
		e.touch(next)
	}
}

func (e *evaluation) open(from int32, way int, to int32) {
	if way < len(e.ways) {
		if e.ways[way].has(from) {
			return
		}
		e.ways[way].add(from)
	} else if e.reached.has(to) {
		return
	}
	if e.reach(to); e.uses.merges.has(to) {
		e.touch(to)
	}
}

func (e *evaluation) evaluate(ref Ref) {
	op := &e.fn.Ops[ref]
	switch op.Kind {
	case Phi:
		e.phi(ref)
	case Store:
		root := e.fn.local(op.Args[0])
		if root == None || !e.Depends(op.Args[1]) && (!e.Controls(ref) || e.Controls(root)) {
			return
		}
		truth := Unknown
		if root == op.Args[0] {
			truth = e.Truth(op.Args[1])
		}
		e.learn(root, truth)
	case Compute, Load, Field, Element, Assert, Box, Append, Closure, Call, Extract:
		if slices.ContainsFunc(op.Args, e.Depends) && !e.fn.isSideError(op) {
			e.learn(ref, e.derive(op))
		}
	}
}

// learn notes that a value depends on the source. Two different truths make it unknown, so evaluation ends.
func (e *evaluation) learn(ref Ref, truth Truth) {
	switch at := int32(ref); {
	case !e.Depends(ref):
		e.depends.add(at)
		if truth == IsZero {
			e.zero.add(at)
		} else if truth == NonZero {
			e.nonZero.add(at)
		}
	case e.Truth(ref) == truth, e.Truth(ref) == Unknown:
		return
	default:
		e.zero.remove(at)
		e.nonZero.remove(at)
	}
	for _, b := range e.uses.of(ref) {
		e.touch(b)
	}
}

func (e *evaluation) phi(ref Ref) {
	op := &e.fn.Ops[ref]
	if e.Depends(ref) && e.Truth(ref) == Unknown {
		return
	}
	depends := false
	for i, pred := range e.fn.Blocks[op.Block].Preds {
		chosen := e.branches.has(pred) || e.controls(pred) && !e.Controls(ref)
		if (chosen && op.Args[i] != ref || e.Depends(op.Args[i])) && e.leads(pred, op.Block) {
			depends = true
			break
		}
	}
	if depends || e.accumulates(ref) {
		for _, arg := range e.inputs(ref) {
			e.learn(ref, e.Truth(arg))
		}
	}
}

// accumulates reports whether a phi gathers the results of a loop whose turns the value decides, such as a loop over it.
func (o *Outcome) accumulates(phi Ref) bool {
	block := o.fn.Ops[phi].Block
	if !o.branches.has(block) || !o.fn.InLoop(phi) {
		return false
	}
	counts := false
	o.fn.Sources([]Ref{o.fn.Blocks[block].Cond}, func(ref Ref) bool {
		counts = counts || ref == phi
		return o.fn.Ops[ref].Kind == Compute
	})
	return !counts
}

func (o *Outcome) derive(op *Op) Truth {
	at := slices.IndexFunc(op.Args, o.Depends)
	truth := o.Truth(op.Args[at])
	formula := op.Formula
	switch op.Kind {
	case Field, Element, Load:
		formula = known.ZeroOnly
		if at > 0 {
			return Unknown
		}
		if op.Kind == Load && o.fn.Ops[op.Args[0]].Kind == Alloc {
			formula = known.Same
		}
	case Assert, Box:
		formula = known.Same
	case Append:
		formula = known.Same
		if at == 0 || truth != IsZero {
			return Unknown
		}
	}
	switch formula {
	case known.Same:
		return truth
	case known.Not:
		return truth.Not()
	case known.Failure:
		return NonZero
	case known.ZeroOnly, known.Absent:
		if truth == IsZero && at == 0 {
			return IsZero
		}
	case known.Greater, known.Minus, known.Less:
		if (at == 0) == (formula == known.Less) {
			return truth.Not()
		}
		return truth
	}
	return Unknown
}
