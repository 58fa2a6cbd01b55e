package replay

import (
	"slices"

	"github.com/startuplint/startuplint/internal/ir"
	"github.com/startuplint/startuplint/internal/known"
)

// simpleSteps gives the step of each role that only acts on its receiver.
var simpleSteps = map[known.Role]StepKind{
	known.Signal: Signal, known.Join: Await, known.Lock: Lock, known.Unlock: Unlock,
	known.Enqueue: Enqueue, known.Dequeue: Dequeue,
}

// library plays a call whose meaning is known. It reports whether the results are known too.
func (a *activation) library(role known.Role, c call) ([]Value, bool) {
	if c.step.Kind == Launch && role != known.Repeat && role != known.Poll && role != known.Once && role != known.Serve {
		return a.inGoroutine(c, func(inner *activation, c call) { inner.library(role, c) })
	}
	if len(c.args) == 0 {
		// Unseen code calls this function value with arguments of its own.
		c.args = []Value{nil}
	}
	var receiver Value
	if c.target.Has(ir.Method) {
		receiver = c.args[0]
	}
	if kind, ok := simpleSteps[role]; ok {
		if len(receiver) == 0 {
			a.add(Step{Kind: kind})
		}
		a.addEach(kind, receiver)
		return nil, false
	}
	switch role {
	case known.Alias:
		return []Value{a.alias(c.args)}, true
	case known.Deadline, known.Timer:
		return []Value{{a.deadline(c.args)}}, true
	case known.Sleep:
		a.add(Step{Kind: Sleep, Deadline: timed(union(c.args))})
	case known.Load, known.Store, known.Update:
		return a.atomic(role, c), true
	case known.Publish, known.APICreate, known.APIWrite:
		a.add(Step{Kind: Publish})
	case known.Announce:
		a.add(Step{Kind: Announce})
	case known.OnceFunc:
		return []Value{a.onceFunctions(union(c.args))}, true
	case known.Hold:
		result := Value{a.newObject(Object{foreign: true})}
		a.hold(result, functionsIn(c.args))
		return []Value{result}, true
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
func (a *activation) inGoroutine(c call, play func(*activation, call)) ([]Value, bool) {
	inner := a.here()
	inner.frame = &Frame{Func: a.frame.Func}
	c.step.Callee = inner.frame
	inner.frame.Callers = Steps{a.add(c.step)}
	c.step = Step{}
	play(inner, c)
	return nil, false
}

// alias gives back the arguments, with collections merged so that an iterator or a copy has their elements.
func (a *activation) alias(args []Value) Value {
	return slices.DeleteFunc(slices.Clone(union(args)), func(o *Object) bool { return o.kind == constant })
}

func (a *activation) deadline(args []Value) *Object {
	op := &a.ops[a.ref]
	if d := a.deadlines[op]; d != nil {
		// One object per call site keeps frames shared. Its timeout is known only if all calls agree.
		if limit := timeoutIn(args); limit != d.Duration {
			d.Duration = 0
		}
		return d
	}
	d := a.newObject(Object{kind: deadline, Duration: timeoutIn(args), Made: &Step{Frame: a.frame, Ref: a.ref}})
	a.field(d, known.TimerChannel).contents = Value{d}
	a.deadlines[op] = d
	return d
}

func timeoutIn(args []Value) int64 {
	for _, arg := range args {
		if limit := timed(arg); limit != nil && limit.kind == constant {
			return limit.Duration
		}
	}
	return 0
}

func (a *activation) atomic(role known.Role, c call) []Value {
	op := &a.ops[a.ref]
	for _, f := range functionsIn(c.args[1:]) {
		if role == known.Load {
			// sync.Map.Range passes each value to its function.
			a.callValues(Value{f}, []Value{nil, a.contentsOf(c.args[0])}, Step{Via: Callback})
		}
	}
	if role == known.Load {
		return []Value{a.read(op, c.args[0], op), nil}
	}
	for _, address := range c.args[0] {
		a.store(address, c.args[len(c.args)-1], ir.Other)
		if a.initializing > 0 {
			address.Initial = ir.Unknown
		} else if address.mutable {
			a.add(Step{Kind: Write, Object: address})
		}
	}
	return []Value{a.contentsOf(c.args[0]), nil}
}

func (a *activation) contentsOf(addresses Value) Value {
	var all Value
	for _, address := range addresses {
		all = all.with(address.contents)
	}
	return all
}

func (a *activation) onceFunctions(functions Value) Value {
	var wrapped Value
	for _, f := range functions {
		if f.kind == function {
			wrapped = append(wrapped, a.newObject(Object{kind: function, closure: f.closure, bindings: f.bindings, once: true}))
		}
	}
	return wrapped
}

// spread lists the arguments, with the elements of any slice among them.
func spread(args []Value) Value {
	all := union(args)
	for _, o := range all {
		for _, f := range o.fields {
			if f.Name == elements {
				all = all.with(f.Contents())
			}
		}
	}
	return all
}

func functionsIn(args []Value) Value {
	return slices.DeleteFunc(slices.Clone(spread(args)), func(o *Object) bool { return o.kind != function })
}

// loop plays the helpers that call a function on the caller's goroutine.
func (a *activation) loop(role known.Role, c call) ([]Value, bool) {
	if c.step.Kind == Launch {
		return a.inGoroutine(c, func(inner *activation, c call) { inner.loop(role, c) })
	}
	via := Condition
	switch role {
	case known.Repeat:
		via = Repeated
	case known.Once:
		via = Once
	default:
		poll := a.add(Step{Kind: Poll, Deadline: deadlineIn(c.args)})
		if i := known.TimeoutArgument(c.target.Name); i >= 0 && i < len(c.args) {
			poll.Deadline = timed(c.args[i])
		}
	}
	a.callValues(functionsIn(c.args), nil, Step{Via: via, Deadline: deadlineIn(c.args)})
	return nil, false
}
