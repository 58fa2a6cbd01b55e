package flow

import (
	"maps"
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

// A Trace is all that an early answer changes on its goroutine.
type Trace struct {
	// Changes go from the read outwards.
	Changes []Change
	// Returns holds what each function on the way returns, from the read outwards, while anything of it is tainted.
	Returns []Return
	// Top leads to the outermost operation that gets the answer.
	Top *world.Path
	// Waived leads to a return of a new error that only the true answer gets to, in a function that otherwise gives nil.
	Waived *world.Path
	// Work counts the operations that were evaluated.
	Work int
}

// A Return is what one function on the path to a read gives its caller.
type Return struct {
	// Path leads to the operation that gives the function the answer.
	*world.Path
	Results []Value
}

// Fails reports whether the function returns an error in the early run only.
func (r Return) Fails() bool { return slices.ContainsFunc(r.Results, Value.Fails) }

// A Tracer follows early answers. It remembers the callees that it has been through.
type Tracer struct {
	// AlsoEarly, if set, gives the results of a step that is as early as the one which is followed, or nil.
	AlsoEarly func(*world.Step) []Value

	entries map[entryKey]*contrast
	work    int
}

// maxWork bounds the operations that one trace evaluates in callees.
const maxWork = 200_000

// Trace follows the results of the operation that a path leads to: into callees, and back up the path's goroutine.
func (t *Tracer) Trace(path *world.Path, results []Value) *Trace {
	if t.work = 0; t.entries == nil {
		t.entries = map[entryKey]*contrast{}
	}
	trace, listed := &Trace{}, map[*contrast]bool{}
	var below *contrast
	for at := path; at != path.Launch && !at.Step.Outside(); at = at.Up {
		if below != nil {
			results = passedOn(at.Step, results)
		}
		seeds := seedsAt(at.Step, results, below)
		if len(seeds) == 0 && below != nil {
			break
		}
		trace.Top = at
		below = t.contrast(at.Step.Frame, at.Step.Ref, seeds, 0)
		below.list(at.Up, at, trace, listed)
		results = below.results()
		if slices.ContainsFunc(results, Value.Tainted) {
			trace.Returns = append(trace.Returns, Return{at, results})
		} else if ret := below.waived(); ret != ir.None {
			trace.Waived = &world.Path{Step: &world.Step{Frame: at.Step.Frame, Ref: ret}, Up: at.Up, Scope: at.Scope, Launch: at.Launch}
		}
	}
	trace.Work = t.work
	return trace
}

// seedsAt returns the values that are tainted once a step is done: its results, and what its callee has stored to.
func seedsAt(step *world.Step, results []Value, callee *contrast) map[ir.Ref]Value {
	fn, seeds := step.Func(), map[ir.Ref]Value{}
	for i, result := range results {
		if ref := fn.Result(step.Ref, i); ref != ir.None && result.Tainted() {
			seeds[ref] = result
		}
	}
	if callee == nil {
		seedUnvisited(step, seeds)
		seedUnfilled(step, seeds)
		return seeds
	}
	bound := bindings(step)
	for _, param := range slices.Sorted(maps.Keys(bound)) {
		stored, to := callee.values[param], placeOf(fn, bound[param])
		if to.holder != ir.None && stored.Tainted() {
			seeds[to.holder] = seeds[to.holder].changed(to.fields, func(Value) Value { return stored })
		}
	}
	return seeds
}

// seedUnvisited marks as lacking the variables that a read's callback fills, as that of sync.Map.Range does.
func seedUnvisited(read *world.Step, seeds map[ir.Ref]Value) {
	for _, visit := range read.Siblings() {
		if visit.Kind != world.Call || visit.Via != world.Callback {
			continue
		}
		for param, captured := range bindings(visit) {
			if to := placeOf(read.Func(), captured); to.holder != ir.None && len(writtenIn(visit.Callee.Func, param)) > 0 {
				seeds[to.holder] = seeds[to.holder].changed(to.fields, func(Value) Value { return Lacking })
			}
		}
	}
}

// seedUnfilled marks as lacking the object that a client's read is given to fill.
func seedUnfilled(read *world.Step, seeds map[ir.Ref]Value) {
	if read.Kind != world.ClientRead || read.Op().Role == known.Upsert {
		return
	}
	fn := read.Func()
	for _, arg := range read.Op().Args[1:] {
		if to := placeOf(fn, arg); to.holder != ir.None && fn.Ops[arg].Kind == ir.Box && fn.Ops[to.holder].Kind == ir.Alloc && len(to.fields) == 0 {
			seeds[to.holder] = Lacking
		}
	}
}

// list adds the changes of a frame that is entered from the end of a path. Like gives the scope and the goroutine.
func (c *contrast) list(up, like *world.Path, trace *Trace, listed map[*contrast]bool) {
	if listed[c] {
		return
	}
	listed[c] = true
	for i := range c.fn.Ops {
		ref := ir.Ref(i)
		change, ok := c.change(ref)
		if !ok {
			continue
		}
		change.Path = &world.Path{Step: &world.Step{Frame: c.frame, Ref: ref}, Up: up, Scope: like.Scope, Launch: like.Launch}
		trace.Changes = append(trace.Changes, change)
		for _, callee := range c.calls[ref] {
			callee.list(&world.Path{Step: callee.step, Up: up, Scope: like.Scope, Launch: like.Launch}, like, trace, listed)
		}
	}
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
