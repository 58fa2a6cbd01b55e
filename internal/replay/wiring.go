package replay

import (
	"slices"

	"github.com/startuplint/startuplint/internal/ir"
	"github.com/startuplint/startuplint/internal/known"
	"github.com/startuplint/startuplint/internal/world"
)

// wire plays a library call that passes on, or calls, what it is given. It reports whether the results are known.
func (a *activation) wire(wiring known.Wiring, c call) ([]objectSet, bool) {
	if c.step.Kind == world.Launch {
		return a.inGoroutine(c, func(inner *activation, c call) { inner.wire(wiring, c) })
	}
	if len(c.args) == 0 {
		return nil, false
	}
	switch wiring {
	case known.Visit:
		collections := union(c.args).where(func(o *object) bool { return o.kind == variable })
		each := a.elementsOf(collections)
		a.callValues(union(c.args), []objectSet{each, each}, world.Step{Via: world.Callback})
		return []objectSet{collections}, true
	case known.AnyOf:
		a.callValues(functionsIn(c.args[1:]), []objectSet{a.elementsOf(c.args[0])}, world.Step{})
	case known.Concat:
		return []objectSet{a.joined(a.elementsOf(c.args[0]))}, true
	case known.CopyInto:
		for _, all := range a.fields(c.args[0], elements) {
			a.copyElements(all, union(c.args[1:]))
		}
	case known.Cancellable:
		return a.cancellable(c.args[0]), true
	case known.AfterCancel:
		a.afterCancel(c)
	case known.Initialize:
		a.initializers = append(a.initializers, functionsIn(c.args)...)
	case known.AddCommands:
		for _, subcommands := range a.fields(c.args[0], elements) {
			a.copyElements(subcommands, union(c.args[1:]))
		}
	case known.ExecuteCommand:
		a.execute(c)
	case known.NewElector:
		return []objectSet{c.args[0], nil}, true
	case known.Elect:
		a.elect(c)
	case known.Reflects:
		a.reflected = a.reflected.with(c.args[0].where(func(o *object) bool { return o.holdsView && a.Program.Home(o.typeName) != nil }))
		a.unseen(c)
	}
	return nil, false
}

// reflectedWith returns what a receiver that was never seen to be set may be, for a method of one of the program's own
// interfaces. Frameworks sort their plugins into lists by reflection.
func (p *player) reflectedWith(method *ir.Op) objectSet {
	if method.Has(ir.Foreign) {
		return nil
	}
	return p.reflected.where(func(o *object) bool {
		fn := p.lookup(o.typeName + "." + ir.ShortName(method.Name))
		return fn != nil && int(fn.Params) == len(method.Args) && len(fn.Results) == int(method.Number)
	})
}

// elementsOf returns what the collections hold. A struct among the elements is the place that holds it.
func (a *activation) elementsOf(collections objectSet) (all objectSet) {
	for _, place := range a.fields(collections, elements) {
		a.noteReader(place, a.frame)
		if all = all.with(place.holdings()); len(place.fields) > 0 {
			all = all.with(objectSet{place})
		}
	}
	return all
}

// joined returns a new list with the elements of the others.
func (a *activation) joined(lists objectSet) objectSet {
	result := a.newObject(object{Object: world.Object{Class: ir.Slice}})
	a.copyElements(a.field(result, elements), lists)
	result.Given = slices.ContainsFunc(lists, func(list *object) bool { return list.Given })
	return objectSet{result}
}

func (a *activation) copyElements(to *object, collections objectSet) {
	for _, part := range a.fields(collections, elements) {
		a.store(to, part.holdings(), ir.Other)
		a.copyStruct(to, part, 0)
	}
}

// iterate plays a range statement over a library's iterator, which stands for the collection that it came from.
func (a *activation) iterate(iterators, body objectSet) {
	each := a.elementsOf(iterators)
	if isList := len(iterators) == 1 && iterators[0].Class != ir.Map; isList {
		a.tables = append(a.tables, a.field(iterators[0], elements))
	}
	a.callValues(body, []objectSet{each, each}, world.Step{Via: world.Callback})
}

// cancellable returns a context and its cancel function. One that is only cancelled by a defer statement signals
// nothing, and stays its parent so that frames are shared.
func (a *activation) cancellable(parent objectSet) []objectSet {
	op, cancel := &a.ops[a.ref], a.frame.Func.Result(a.ref, 1)
	signals := cancel != ir.None && slices.ContainsFunc(a.ops[cancel:], func(use ir.Op) bool {
		return !use.Has(ir.Deferred) && slices.Contains(use.Args, cancel)
	})
	if !signals || slices.ContainsFunc(parent, func(o *object) bool { return !o.IsContext }) {
		return []objectSet{parent, nil}
	}
	if a.contexts[op] == nil {
		// One object per call site keeps frames shared.
		ctx := objectSet{a.newObject(object{Object: world.Object{IsContext: true, Class: ir.Context, Made: a.step()}})}
		a.contexts[op] = []objectSet{ctx, {a.newObject(object{kind: function, closure: cancelFunc, bindings: []objectSet{ctx}})}}
	}
	return a.contexts[op]
}

// afterCancel plays a goroutine that waits for a context and then calls a function.
func (a *activation) afterCancel(c call) {
	contexts := c.args[0].where(func(o *object) bool { return o.IsContext })
	if contexts == nil {
		a.library(known.Launch, c)
		return
	}
	c.step.Kind = world.Launch
	a.inGoroutine(c, func(inner *activation, c call) {
		inner.inTurn([]turn{
			func(first *activation) ([]objectSet, bool) { first.addEach(world.Await, contexts); return nil, false },
			func(then *activation) ([]objectSet, bool) {
				return then.callValues(functionsIn(c.args[1:]), nil, world.Step{Via: world.Callback})
			},
		}, false)
	})
}

var cancelFunc = &ir.Op{Kind: ir.Closure, Name: known.CancelName, Role: known.Signal, Flags: ir.Method}

// elect plays a leader election. Its configuration, or the elector that stands for that, is among the arguments.
func (a *activation) elect(c call) {
	configs := union(c.args).where(func(o *object) bool { return o.kind == variable && !o.IsContext })
	callbacks := a.fields(configs, known.ElectionCallbacks)
	for _, name := range []string{known.OnLeading, known.OnNewLeader} {
		a.callValues(a.contentsOf(a.fields(callbacks, name)), nil, world.Step{Kind: world.Launch, Via: world.Callback})
	}
	a.callValues(a.contentsOf(a.fields(callbacks, known.OnLeadLost)), nil, world.Step{Kind: world.Offer, Via: world.Callback})
}
