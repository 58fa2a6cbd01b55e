package replay

import (
	"slices"

	"github.com/startuplint/startuplint/internal/ir"
	"github.com/startuplint/startuplint/internal/known"
	"github.com/startuplint/startuplint/internal/world"
)

// simpleSteps gives the step of each role that only acts on its receiver.
var simpleSteps = map[known.Role]world.StepKind{
	known.Signal: world.Signal, known.Join: world.Await, known.Lock: world.Lock, known.Unlock: world.Unlock,
	known.Enqueue: world.Enqueue, known.Dequeue: world.Dequeue,
}

// library plays a call whose meaning is known. It reports whether the results are known too.
func (a *activation) library(role known.Role, c call) ([]objectSet, bool) {
	if c.step.Kind == world.Launch && role != known.Repeat && role != known.Poll && role != known.Once && role != known.Serve {
		return a.inGoroutine(c, func(inner *activation, c call) { inner.library(role, c) })
	}
	if len(c.args) == 0 {
		// Unseen code calls this function value with arguments of its own.
		c.args = []objectSet{nil}
	}
	var receiver objectSet
	if c.target.Has(ir.Method) {
		receiver = c.args[0]
	}
	if kind, ok := simpleSteps[role]; ok {
		if len(receiver) == 0 {
			a.add(world.Step{Kind: kind})
		}
		a.addEach(kind, receiver)
		return nil, false
	}
	switch role {
	case known.Alias:
		if known.Drains(c.target.Name) {
			a.callValues(functionsIn(c.args), nil, world.Step{Via: world.Callback})
		}
		return []objectSet{a.alias(c.args)}, true
	case known.Deadline, known.Timer:
		return []objectSet{{a.deadline(c.args)}}, true
	case known.Sleep:
		a.add(world.Step{Kind: world.Sleep, Deadline: timed(union(c.args)).public()})
	case known.Load, known.Store, known.Update:
		return a.atomic(role, c), true
	case known.Publish, known.APICreate, known.APIWrite:
		a.add(world.Step{Kind: world.Publish})
	case known.Announce:
		a.add(world.Step{Kind: world.Announce})
	case known.OnceFunc:
		return []objectSet{a.onceFunctions(union(c.args))}, true
	case known.Hold:
		result := objectSet{a.newObject(object{foreign: true})}
		a.hold(result, functionsIn(c.args))
		return []objectSet{result}, true
	case known.Poll, known.Retry, known.Repeat, known.Once:
		return a.loop(role, c)
	case known.Launch, known.Enlist, known.RunEnlisted, known.Handle, known.Serve, known.Collect:
		return a.launcher(role, c, receiver)
	default:
		return a.informerCall(role, c)
	}
	return nil, false
}

// inGoroutine plays a library call that a go statement makes, in a frame of its own that holds only that operation.
func (a *activation) inGoroutine(c call, play func(*activation, call)) ([]objectSet, bool) {
	inner := a.here()
	inner.frame = &world.Frame{World: a.World, Func: a.frame.Func}
	c.step.Callee = inner.frame
	inner.frame.Callers = world.Steps{a.add(c.step)}
	c.step = world.Step{}
	a.apart(func() { play(inner, c) })
	return nil, false
}

// alias gives back the arguments, with collections merged so that an iterator or a copy has their elements.
func (a *activation) alias(args []objectSet) objectSet {
	return slices.DeleteFunc(slices.Clone(union(args)), func(o *object) bool { return o.kind == constant })
}

func (a *activation) deadline(args []objectSet) *object {
	op := &a.ops[a.ref]
	if d := a.deadlines[op]; d != nil {
		// One object per call site keeps frames shared. Its timeout is known only if all calls agree.
		if limit := timeoutIn(args); limit != d.Duration {
			d.Duration = 0
		}
		return d
	}
	d := a.newObject(object{
		Object: world.Object{Duration: timeoutIn(args), Made: &world.Step{Frame: a.frame, Ref: a.ref}, IsDeadline: true},
		kind:   deadline,
	})
	a.field(d, known.TimerChannel).contents = objectSet{d}
	a.deadlines[op] = d
	return d
}

func timeoutIn(args []objectSet) int64 {
	for _, arg := range args {
		if limit := timed(arg); limit != nil && limit.kind == constant {
			return limit.Duration
		}
	}
	return 0
}

func (a *activation) atomic(role known.Role, c call) []objectSet {
	op := &a.ops[a.ref]
	for _, target := range c.args[0] {
		if target.typeName == known.SyncMap && target.Name == "" && len(op.Args) > 0 {
			// A map that only a pointer leads to goes by that pointer's name.
			target.mutable, target.Name = true, a.frame.Func.NameOr(op.Args[0], "a map")
		}
	}
	for _, f := range functionsIn(c.args[1:]) {
		if role == known.Load {
			// sync.Map.Range passes each value to its function.
			a.callValues(objectSet{f}, []objectSet{nil, a.contentsOf(c.args[0])}, world.Step{Via: world.Callback})
		}
	}
	if role == known.Load {
		return []objectSet{a.read(op, c.args[0], op), nil}
	}
	for _, address := range c.args[0] {
		a.store(address, c.args[len(c.args)-1], ir.Other)
		if a.initializing > 0 {
			address.Initial = ir.Unknown
		} else if address.mutable {
			a.add(world.Step{Kind: world.Write, Object: address.public()})
		}
	}
	return []objectSet{a.contentsOf(c.args[0]), nil}
}

func (a *activation) contentsOf(addresses objectSet) objectSet {
	var all objectSet
	for _, address := range addresses {
		all = all.with(address.contents)
	}
	return all
}

func (a *activation) onceFunctions(functions objectSet) objectSet {
	var wrapped objectSet
	for _, f := range functions {
		if f.kind == function {
			wrapped = append(wrapped, a.newObject(object{kind: function, closure: f.closure, bindings: f.bindings, once: true}))
		}
	}
	return wrapped
}

// spread lists the arguments, with the elements of any slice among them.
func spread(args []objectSet) objectSet {
	all := union(args)
	for _, o := range all {
		for _, f := range o.fields {
			if f.Name == elements {
				all = all.with(f.holdings())
			}
		}
	}
	return all
}

func functionsIn(args []objectSet) objectSet {
	return slices.DeleteFunc(slices.Clone(spread(args)), func(o *object) bool { return o.kind != function })
}

// loop plays the helpers that call a function on the caller's goroutine.
func (a *activation) loop(role known.Role, c call) ([]objectSet, bool) {
	if c.step.Kind == world.Launch {
		return a.inGoroutine(c, func(inner *activation, c call) { inner.loop(role, c) })
	}
	via := world.Condition
	switch role {
	case known.Repeat:
		via = world.Repeated
	case known.Once:
		via = world.Once
	default:
		poll := a.add(world.Step{Kind: world.Poll, Deadline: deadlineIn(c.args).public()})
		if i := known.TimeoutArgument(c.target.Name); i >= 0 && i < len(c.args) {
			poll.Deadline = timed(c.args[i]).public()
		}
	}
	a.callValues(functionsIn(c.args), nil, world.Step{Via: via, Deadline: deadlineIn(c.args).public()})
	return nil, false
}
