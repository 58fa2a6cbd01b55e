package flow

import (
	"maps"
	"slices"

	"github.com/startuplint/startuplint/internal/ir"
	"github.com/startuplint/startuplint/internal/known"
	"github.com/startuplint/startuplint/internal/world"
)

// An entered is a callee that is given a tainted value.
type entered struct {
	step *world.Step
	*contrast
}

// maxCallDepth bounds the calls into which a tainted value is followed.
const maxCallDepth = 6

func (c *contrast) call(ref ir.Ref) {
	op := &c.fn.Ops[ref]
	how, controlled := c.control(ref)
	if op.Role == known.Store || op.Role == known.Update {
		to := placeOf(c.fn, op.Args[0])
		to.element = to.element || op.Role == known.Update
		c.write(ref, to, c.value(op.Args[len(op.Args)-1]))
		return
	}
	if results := c.fallback(ref); controlled && how == Provoked && results != nil {
		c.setResults(ref, results)
		return
	}
	var results []Value
	if (slices.ContainsFunc(op.Args, c.tainted) || c.capturesTaint(op)) && c.early.blocks[op.Block] {
		results = c.resultsOf(ref)
	} else if controlled {
		c.fill(ref)
	}
	c.setResults(ref, results)
}

// capturesTaint reports whether a call is of a closure whose variables have been tainted since it was made, as a named
// result is by the time of a deferred call.
func (c *contrast) capturesTaint(call *ir.Op) bool {
	if call.Name != "" || call.Args[0] == ir.None || c.fn.Ops[call.Args[0]].Kind != ir.Closure {
		return false
	}
	return slices.ContainsFunc(c.fn.Ops[call.Args[0]].Args, c.tainted)
}

// fallback returns the results of a second try that is as early as the first, or nil.
func (c *contrast) fallback(ref ir.Ref) []Value {
	if steps := c.frame.At(ref); c.alsoEarly != nil && len(steps) > 0 {
		return c.alsoEarly(steps[0])
	}
	return nil
}

func (c *contrast) setResults(call ir.Ref, results []Value) {
	for i := range int(c.fn.Ops[call].Number) {
		if ref := c.fn.Result(call, i); ref != ir.None && i < len(results) {
			c.values[ref] = results[i]
		} else if ref != ir.None {
			c.values[ref] = Value{}
		}
	}
}

// fill notes what a call that only one run makes stores in the collections and structs that this frame has made.
func (c *contrast) fill(ref ir.Ref) {
	op := &c.fn.Ops[ref]
	for _, step := range c.frame.Callees(ref) {
		for i, arg := range op.Args {
			to := placeOf(c.fn, arg)
			if to.holder == ir.None || c.fn.Ops[to.holder].Kind == ir.Param {
				continue
			}
			for _, written := range writtenIn(step.Callee.Func, step.Parameter(i)) {
				fields := slices.Concat(to.fields, written.fields)
				c.write(ref, place{to.holder, fields[:min(len(fields), maxNesting)], written.element}, Value{})
			}
		}
	}
}

// writtenIn lists the places inside a parameter to which a function stores.
func writtenIn(fn *ir.Func, param ir.Ref) (places []place) {
	for ref := range fn.Ops {
		if op := &fn.Ops[ref]; param != ir.None && op.Kind == ir.Store {
			if to := placeOf(fn, op.Args[0]); to.holder == param {
				places = append(places, to)
			}
		}
	}
	return places
}

// resultsOf evaluates a call that is given a tainted value.
func (c *contrast) resultsOf(ref ir.Ref) (results []Value) {
	op := &c.fn.Ops[ref]
	for _, step := range c.frame.At(ref) {
		if step.Callee == nil || step.Callee.Func == c.fn || step.Kind == world.Offer {
			continue
		}
		bound := bindings(step)
		callee := c.enter(step.Callee, bound)
		if callee == nil {
			continue
		}
		c.calls[ref] = append(c.calls[ref], entered{step, callee})
		if step.Kind != world.Call {
			continue
		}
		c.absorbAll(callee, bound)
		if theirs := passedOn(step, callee.results()); results == nil || slices.ContainsFunc(theirs, Value.Tainted) {
			results = theirs
		}
	}
	if c.calls[ref] != nil {
		return results
	}
	return c.unseenResults(ref, op)
}

func (c *contrast) absorbAll(callee *contrast, bound map[ir.Ref]ir.Ref) {
	for _, param := range slices.Sorted(maps.Keys(bound)) {
		if !callee.values[param].equals(callee.seeds[param]) {
			c.absorb(bound[param], callee.values[param])
		}
	}
}

// unseenResults guesses the results of code without a summary: they follow from its operands, but its error does not.
func (c *contrast) unseenResults(ref ir.Ref, op *ir.Op) []Value {
	operands := c.operands(op)
	if known.IgnoresNotFound(op.Name) && operands[0].NotFound {
		return nil
	}
	if op.Role == known.Load {
		return []Value{operands[0].part(), operands[0].part()}
	}
	results := make([]Value, op.Number)
	for i := range results {
		result := c.fn.Result(ref, i)
		switch {
		case result == ir.None:
		case c.fn.Ops[result].Class != ir.Error:
			results[i] = computed(known.FormulaOf(op.Name), c.fn.Ops[result].Class, operands)
		case slices.ContainsFunc(op.Args, c.isFailure):
			results[i] = computed(known.Mixed, ir.Error, operands)
		}
	}
	return results
}

func (c *contrast) isFailure(ref ir.Ref) bool {
	return ref != ir.None && c.fn.Ops[ref].Class == ir.Error && c.values[ref].Fails()
}

// passedOn returns the results of a call, given those of the function that it runs.
func passedOn(step *world.Step, results []Value) []Value {
	op := step.Op()
	if step.Via == world.Direct || step.Via == world.Once {
		return results
	}
	// A library's loop returns the error of its function.
	if n := len(results); n > 0 && results[n-1].Fails() && op.Has(ir.Fallible) {
		return append(make([]Value, op.Number-1), results[n-1])
	}
	return nil
}

// bindings maps each parameter and captured variable of a step's callee to the caller's operand, where that is known.
func bindings(step *world.Step) map[ir.Ref]ir.Ref {
	bound, fn, callee := map[ir.Ref]ir.Ref{}, step.Func(), step.Callee.Func
	if step.Via == world.Direct {
		for i, arg := range step.Op().Args {
			if param := step.Parameter(i); param != ir.None && arg != ir.None {
				bound[param] = arg
			}
		}
	}
	made := slices.IndexFunc(fn.Ops, func(op ir.Op) bool { return op.Kind == ir.Closure && op.Name == callee.ID })
	if made < 0 {
		return bound
	}
	closure := &fn.Ops[made]
	for i := 0; i < len(callee.Ops) && callee.Ops[i].Kind == ir.Param; i++ {
		captured := int(callee.Ops[i].Number)
		if !closure.Has(ir.Method) {
			captured -= int(callee.Params)
		}
		if captured >= 0 && captured < len(closure.Args) && closure.Args[captured] != ir.None {
			bound[ir.Ref(i)] = closure.Args[captured]
		}
	}
	return bound
}
