package replay

import (
	"slices"

	"github.com/startuplint/startuplint/internal/ir"
	"github.com/startuplint/startuplint/internal/known"
	"github.com/startuplint/startuplint/internal/world"
)

func (p *player) lookup(id string) *ir.Func {
	fn, ok := p.funcs[id]
	if !ok {
		fn = p.Program.Func(id)
		p.funcs[id] = fn
	}
	return fn
}

// A call is one invocation: by the program, or by a library of a function that it was given.
type call struct {
	// target names the callee: it is a Call or a Closure operation.
	target *ir.Op
	args   []objectSet
	// receiver is set in place of the first argument where the method of an interface is not seen.
	receiver objectSet
	// step is the pattern for the step that links the callee.
	step world.Step
}

func (a *activation) callOperation(op *ir.Op) objectSet {
	c := call{target: op, args: a.operands(op)}
	if op.Has(ir.Go) {
		c.step.Kind = world.Launch
	}
	if op.Has(ir.Dynamic) && len(c.args[0]) == 0 {
		c.args[0] = a.reflectedWith(op)
	}
	var results []objectSet
	var followed bool
	switch {
	case op.Has(ir.Iterates) && op.Name == "" && !slices.ContainsFunc(c.args[0], isFunction):
		a.iterate(c.args[0], c.args[1])
	case (op.Name == "" || op.Has(ir.Dynamic)) && a.isTable(c.args[0], c.step):
		results, followed = a.throughTable(c.args[0], func(inner *activation, target objectSet) ([]objectSet, bool) {
			return inner.callTargets(call{target: op, args: slices.Concat([]objectSet{target}, c.args[1:])})
		})
	default:
		results, followed = a.callTargets(c)
	}
	switch {
	case !followed && !op.Has(ir.Tuple):
		return a.unseenResult(op, c.args)
	case !followed:
		if first := a.unseenResult(op, c.args); first == nil {
			return nil
		} else if results = a.givenResults(); len(results) > 0 {
			results[0] = first
		}
	}
	if op.Has(ir.Tuple) {
		if a.tuples == nil {
			a.tuples = map[ir.Ref][]objectSet{}
		}
		a.tuples[a.ref] = results
		return nil
	}
	if len(results) == 0 {
		return nil
	}
	return results[0]
}

func isFunction(o *object) bool { return o.kind == function }

func (a *activation) callTargets(c call) ([]objectSet, bool) {
	if c.target.Name == "" {
		return a.callValues(c.args[0], c.args[1:], c.step)
	}
	return a.dispatch(c)
}

// resultOp returns the operation that describes one result of the current call, or nil if it is unused.
func (a *activation) resultOp(index int) *ir.Op {
	if ref := a.frame.Func.Result(a.ref, index); ref != ir.None {
		return &a.ops[ref]
	}
	return nil
}

func (a *activation) givenResults() []objectSet {
	results := make([]objectSet, a.ops[a.ref].Number)
	for i := 1; i < len(results); i++ {
		if op := a.resultOp(i); op != nil {
			results[i] = single(a.given(op, 0))
		}
	}
	return results
}

// callValues calls function values. It reports whether it knew any of them.
func (a *activation) callValues(functions objectSet, args []objectSet, step world.Step) (results []objectSet, followed bool) {
	for _, f := range functions {
		if f.kind != function {
			continue
		}
		c := call{target: f.closure, args: args, step: step}
		if f.closure.Has(ir.Method) {
			c.args = slices.Concat(f.bindings, args)
		} else if fn := a.lookup(f.closure.Name); fn != nil {
			c.args = make([]objectSet, fn.Params, int(fn.Params)+len(f.bindings))
			copy(c.args, args)
			c.args = append(c.args, f.bindings...)
		}
		theirs, ok := a.callValue(f, c)
		results, followed = merge(results, theirs), followed || ok
	}
	if step.Via == world.Direct && (len(functions) == 0 || slices.ContainsFunc(functions, func(f *object) bool { return f.kind != function })) {
		a.unseen(call{target: &a.ops[a.ref], args: args, step: step})
	}
	return results, followed
}

// callValue is dispatch, but all calls of a function that runs once share its frame, and so what it makes.
func (a *activation) callValue(f *object, c call) ([]objectSet, bool) {
	if !f.once || c.step.Kind != world.Call {
		return a.dispatch(c)
	}
	c.step.Via = world.Once
	if c.step.Callee = f.ran; f.ran != nil {
		f.ran.Callers = append(f.ran.Callers, a.add(c.step))
		return a.played[f.ran].results, true
	}
	before := len(a.frame.Steps)
	results, ok := a.dispatch(c)
	if added := a.frame.Steps[before:]; len(added) == 1 && a.played[added[0].Callee] != nil {
		f.ran = added[0].Callee
	}
	return results, ok
}

func merge(results, more []objectSet) []objectSet {
	if results == nil {
		return slices.Clone(more)
	}
	for i := range min(len(results), len(more)) {
		results[i] = results[i].with(more[i])
	}
	return results
}

// dispatch calls a named function or method. It reports whether the results are known.
func (a *activation) dispatch(c call) ([]objectSet, bool) {
	if role, ok := a.declared[c.target.Name]; ok {
		return a.library(role, c)
	}
	if a.registerHook(c) {
		return nil, true
	}
	if c.target.Has(ir.Method) && len(c.args) > 0 &&
		(c.target.Has(ir.Dynamic) || slices.ContainsFunc(c.args[0], func(o *object) bool { return o.kind == view })) {
		return a.invoke(c, ir.ShortName(c.target.Name), 0)
	}
	if c.target.Role != known.Unknown {
		return a.library(c.target.Role, c)
	}
	if results, ok := a.construct(c); ok {
		return results, true
	}
	if fn := a.lookup(c.target.Name); fn != nil {
		return a.enter(fn, c)
	}
	if wiring := known.WiringOf(c.target.Name); wiring != known.NoWiring && c.step.Via == world.Direct {
		return a.wire(wiring, c)
	}
	if len(a.dropped) > 0 && a.isDropped(c.target.Name) {
		a.leaveUnfollowed(c.args, a.step(), tooManyPackages)
	}
	a.unseen(a.withoutCommands(c))
	return nil, false
}

// invoke calls a method on each object that the receiver may be.
func (a *activation) invoke(c call, method string, depth int) (results []objectSet, followed bool) {
	resolved := len(c.args[0]) > 0
	for _, receiver := range c.args[0] {
		theirs, ok := a.invokeOn(receiver, receiver.typeName, method, c, depth)
		results, followed, resolved = merge(results, theirs), followed || ok && len(theirs) > 0, resolved && ok
	}
	switch {
	case depth > 0:
		return results, resolved
	case c.target.Role != known.Unknown && (!resolved || c.target.Role.Publishes()):
		if theirs, ok := a.library(c.target.Role, c); ok {
			return merge(results, theirs), true
		}
	case !resolved:
		c.receiver, c.args = c.args[0], c.args[1:]
		a.unseen(c)
	}
	return results, followed
}

func (a *activation) invokeOn(receiver *object, typeName, method string, c call, depth int) ([]objectSet, bool) {
	c.args = slices.Concat([]objectSet{{receiver}}, c.args[1:])
	if receiver.kind == view {
		return a.act(receiver, method, c), true
	}
	if role, ok := a.declared[typeName+"."+method]; ok {
		results, _ := a.library(role, c)
		return results, true
	}
	if fn := a.lookup(typeName + "." + method); fn != nil {
		results, _ := a.enter(fn, c)
		return results, true
	}
	if receiver.kind == function {
		// A library's adapter, such as http.HandlerFunc, has one method, which calls the function.
		results, _ := a.callValues(objectSet{receiver}, c.args[1:], c.step)
		return results, true
	}
	if depth > maxNesting || receiver.kind != variable {
		return nil, false
	}
	for _, embedded := range a.Program.Embedded(typeName) {
		inner := a.field(receiver, embedded.Name)
		if !embedded.Indirect {
			if results, ok := a.invokeOn(inner, embedded.Type, method, c, depth+1); ok {
				return results, true
			}
			continue
		}
		c.args[0] = slices.DeleteFunc(slices.Clone(inner.holdings()), func(o *object) bool { return !a.mayHave(o, method) })
		if results, ok := a.invoke(c, method, depth+1); ok {
			return results, true
		}
	}
	return nil, false
}

// mayHave rules out an embedded view or function that plainly lacks the method.
func (a *activation) mayHave(o *object, method string) bool {
	switch o.kind {
	case view:
		return o.shape == known.Factory || o.shape == known.Lister || known.EffectOf(o.shape, method).Action != known.Nothing
	case function:
		return o.hasMethod(method)
	}
	return true
}

// enter plays a function and links it to the current operation.
func (a *activation) enter(fn *ir.Func, c call) ([]objectSet, bool) {
	args := c.args
	if len(args) < int(fn.Params) {
		args = slices.Concat(args, make([]objectSet, int(fn.Params)-len(args)))
	}
	if c.step.Via >= world.Callback && c.step.Via != world.Once {
		args = a.withGivenArguments(fn, args)
	}
	if c.step.Via == world.Direct {
		args = a.withKeys(fn, args)
	}
	step := new(c.step)
	step.Frame, step.Ref = a.frame, a.ref
	if !a.link(step, fn, args) {
		a.escape(union(args), false)
		return nil, false
	}
	if step.Kind != world.Call {
		// The callee may run later than the rest of this entry point, and see what that has stored.
		a.later = append(a.later, func() {
			if a.played[step.Callee].missed != upToDate {
				a.relink(step, fn, args)
			}
		})
		return a.played[step.Callee].results, false
	}
	return a.played[step.Callee].results, true
}

func (p *player) calleeOf(step *world.Step, fn *ir.Func, args []objectSet) (callee *world.Frame) {
	if step.Kind == world.Call {
		return p.frameFor(fn, args, step)
	}
	p.apart(func() { callee = p.frameFor(fn, args, step) })
	return callee
}

func (p *player) link(step *world.Step, fn *ir.Func, args []objectSet) bool {
	if step.Callee = p.calleeOf(step, fn, args); step.Callee == nil {
		return false
	}
	step.Frame.Steps = append(step.Frame.Steps, step)
	step.Callee.Callers = append(step.Callee.Callers, step)
	return true
}

func (p *player) relink(step *world.Step, fn *ir.Func, args []objectSet) {
	if callee := p.calleeOf(step, fn, args); callee != nil {
		step.Callee, callee.Callers = callee, append(callee.Callers, step)
	}
}
