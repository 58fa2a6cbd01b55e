package replay

import (
	"slices"

	"github.com/startuplint/startuplint/internal/ir"
	"github.com/startuplint/startuplint/internal/known"
	"github.com/startuplint/startuplint/internal/world"
)

// An activation is a frame while it is played.
type activation struct {
	*player
	frame  *world.Frame
	state  *playing
	ops    []ir.Op
	values []objectSet
	tuples map[ir.Ref][]objectSet
	// ref is the operation being played.
	ref ir.Ref
}

func (p *player) play(frame *world.Frame) {
	ops, below := frame.Func.Ops, len(p.stack)
	p.stack = append(p.stack, make([]objectSet, len(ops))...)
	a := &activation{player: p, frame: frame, state: p.played[frame], ops: ops, values: p.stack[below:]}
	outer, tables := p.active, len(p.tables)
	p.active = a
	for i := range a.ops {
		a.ref = ir.Ref(i)
		a.values[i] = a.operation(&a.ops[i])
		p.budget -= len(a.values[i]) / maxPlainAliases
	}
	p.active, p.tables, p.stack = outer, p.tables[:tables], p.stack[:below]
}

// step returns a step that stands for the current operation, and is not among the frame's. It is nil outside any frame.
func (a *activation) step() *world.Step {
	if a == nil {
		return nil
	}
	return &world.Step{Frame: a.frame, Ref: a.ref, Kind: world.Unseen}
}

// value returns what an operand may be. A phi at the head of a loop is read anew, to take in the loop's body.
func (a *activation) value(ref ir.Ref) objectSet {
	if ref == ir.None {
		return nil
	}
	op := &a.ops[ref]
	if op.Kind != ir.Phi || !op.Has(ir.Tracked) || slices.Max(op.Args) < ref {
		return a.values[ref]
	}
	var all objectSet
	for _, input := range a.frame.Func.Values(ref) {
		all = all.with(a.values[input])
	}
	return all
}

func (a *activation) operands(op *ir.Op) []objectSet {
	values := make([]objectSet, len(op.Args))
	for i, arg := range op.Args {
		values[i] = a.value(arg)
	}
	return values
}

// add records a step of the current operation.
func (a *activation) add(step world.Step) *world.Step {
	a.budget--
	step.Frame, step.Ref = a.frame, a.ref
	a.frame.Steps = append(a.frame.Steps, &step)
	return &step
}

func (a *activation) addEach(kind world.StepKind, objects objectSet) {
	for _, o := range objects {
		a.add(world.Step{Kind: kind, Object: o.public()})
	}
}

func (a *activation) operation(op *ir.Op) objectSet {
	switch op.Kind {
	case ir.Param:
		return a.parameter(op)
	case ir.Const:
		if op.Class == ir.Duration || op.Class == ir.Resource && op.Name != "" {
			return objectSet{a.constant(op.Number, op.Name)}
		}
	case ir.Global:
		return objectSet{a.global(op)}
	case ir.Closure:
		return objectSet{a.closure(op)}
	case ir.Alloc:
		return a.alloc(op)
	case ir.Field:
		return a.selectField(op)
	case ir.Element:
		return a.element(op)
	case ir.Load:
		return a.read(op, a.value(op.Args[0]), op)
	case ir.Store:
		a.write(op)
	case ir.Append:
		if op.Has(ir.Tracked) {
			return a.joined(union(a.operands(op)))
		}
	case ir.Box:
		return a.box(op)
	case ir.Assert:
		return a.assert(op)
	case ir.Phi:
		return a.phi(op)
	case ir.Extract:
		return a.extract(op)
	case ir.Call:
		return a.callOperation(op)
	case ir.Send:
		a.addEach(world.Signal, a.value(op.Args[0]))
		for _, buffer := range a.fields(a.value(op.Args[0]), elements) {
			a.store(buffer, a.value(op.Args[1]), ir.Other)
		}
	case ir.Close:
		a.addEach(world.Signal, a.value(op.Args[0]))
	case ir.Receive:
		return a.receive(op)
	case ir.Return:
		for i, result := range op.Args {
			a.state.results[i] = a.state.results[i].with(a.value(result))
		}
	}
	return nil
}

func (a *activation) parameter(op *ir.Op) objectSet {
	if int(op.Number) >= len(a.state.args) {
		return nil
	}
	if op.Has(ir.Keyed) {
		return a.state.args[op.Number].where(func(o *object) bool { return !isKey(o) })
	}
	return a.state.args[op.Number]
}

func (a *activation) element(op *ir.Op) objectSet {
	if !op.Has(ir.Tracked) {
		return nil
	}
	places := a.fields(a.value(op.Args[0]), elements)
	if op.Has(ir.InTurn) {
		a.tables = append(a.tables, places...)
	}
	return places
}

func (a *activation) phi(op *ir.Op) (all objectSet) {
	if op.Has(ir.Tracked) {
		for _, input := range op.Args {
			all = all.with(a.value(input))
		}
	}
	return all
}

func (p *player) constant(number int64, name string) *object {
	key := constantKey{number, name}
	if p.constants[key] == nil {
		p.constants[key] = p.newObject(object{
			Object: world.Object{Duration: number, Name: name},
			kind:   constant,
		})
	}
	return p.constants[key]
}

func (a *activation) closure(op *ir.Op) *object {
	if len(op.Args) > 0 {
		f := a.newObject(object{kind: function, closure: op, bindings: a.operands(op)})
		for _, binding := range f.bindings {
			f.noteHolds(binding)
			for _, o := range binding {
				if o.handler != nil {
					o.handler.Escaped = true
				}
			}
		}
		return f
	}
	key := constantKey{name: "func " + op.Name}
	if a.constants[key] == nil {
		a.constants[key] = a.newObject(object{kind: function, closure: op})
	}
	return a.constants[key]
}

func (a *activation) extract(op *ir.Op) objectSet {
	results, ok := a.tuples[op.Args[0]]
	if !ok {
		return single(a.given(op, 0))
	}
	if int(op.Number) < len(results) {
		return results[op.Number]
	}
	return nil
}

func (a *activation) receive(op *ir.Op) objectSet {
	channels := a.value(op.Args[0])
	if op.Role == known.Sleep {
		a.add(world.Step{Kind: world.Sleep, Deadline: timed(channels).public()})
		return nil
	}
	if len(channels) == 0 {
		a.add(world.Step{Kind: world.Await})
	}
	for _, channel := range channels {
		if channel.kind == view {
			a.addSync(world.WaitSync, channel, nil)
		} else {
			a.add(world.Step{Kind: world.Await, Object: channel.public()})
		}
	}
	var received objectSet
	if op.Has(ir.Tracked) {
		as := *op
		as.Class = ir.Other
		for _, buffer := range a.fields(channels, elements) {
			received = received.with(a.load(buffer, &as, a.frame))
		}
	}
	return received
}

// timed returns the one constant or deadline in a value, or nil.
func timed(v objectSet) *object {
	if len(v) == 1 && (v[0].kind == constant || v[0].kind == deadline) {
		return v[0]
	}
	return nil
}

// deadlineIn returns a deadline among the arguments, or nil.
func deadlineIn(args []objectSet) *object {
	for _, arg := range args {
		if len(arg) == 1 && arg[0].kind == deadline {
			return arg[0]
		}
	}
	return nil
}
