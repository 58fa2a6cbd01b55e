package replay

import (
	"cmp"
	"slices"
	"strings"

	"github.com/startuplint/startuplint/internal/ir"
	"github.com/startuplint/startuplint/internal/known"
	"github.com/startuplint/startuplint/internal/world"
)

// A player builds one World.
type player struct {
	*world.World
	declared known.Declared
	objects  int32
	// shared finds the frame for a function and its arguments.
	shared map[frameKey]*world.Frame
	// largeFrames finds a large call by its arguments other than contexts.
	largeFrames map[frameKey]*world.Frame
	played      map[*world.Frame]*playing
	views       map[viewKey]*object
	informers   map[informerKey]*world.Informer
	// started holds the informers and factories that have been started so far.
	started       map[viewKey]bool
	handlers      map[*world.Handler]*pendingHandler
	managers      map[*world.Factory]*manager
	contextValues map[contextKey]objectSet
	hookServers   map[*object]*hookServer
	usage         map[*ir.Func]*usage
	funcs         map[string]*ir.Func
	globals       map[string]*object
	typicals      map[string]*object
	constants     map[constantKey]*object
	deadlines     map[*ir.Op]*object
	// made lists, by type, the structs that the package's entry points have allocated.
	made        map[string][]madeObject
	initialized map[string]bool
	// entry is the entry point being played, and current the innermost function.
	entry   *world.Frame
	current *ir.Func
	depth   int
	// returned holds the results of the entry points, and receivers what they are called on.
	returned, receivers objectSet
	// stacked counts the frames of each package on the stack.
	stacked map[string]int
	// initializing counts the dependencies' initializers on the stack. What they store is a variable's first value.
	initializing int
	// budget is how many more operations may be played.
	budget int
	// later holds work for the end of the entry point, when its objects are complete, and finally for the very end.
	later, finally []func()
	// active is the innermost frame that is being played, if any.
	active *activation
	// stack is the room for the values of the frames that are being played.
	stack []objectSet
	// tables holds the elements of the lists that the loops on the stack are going through.
	tables objectSet
	// initializers holds the functions that run before any command.
	initializers objectSet
	// reflected holds the program's objects that hold informers and have been handed to reflection.
	reflected objectSet
	keys      map[constantKey]*object
	answered  map[question]objectSet
	outlines  map[sort]*object
	contexts  map[*ir.Op][]objectSet
	// fillers and dropped cache the Program's answers.
	fillers map[string][]string
	dropped map[string]bool
	// starving tells that a goroutine has missed the first informer in a variable.
	starving bool
	// launched is the innermost launch on the stack, if any.
	launched *launchPoint
	// cutShort is where the budget ran out, if it did.
	cutShort *world.Gap
}

type constantKey struct {
	number int64
	name   string
}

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

// global returns a package variable, after running its package's initializer and those that may add to it.
func (p *player) global(op *ir.Op) *object {
	o := p.globals[op.Name]
	if o != nil {
		return o
	}
	home := p.Program.Home(op.Name)
	o = p.newObject(object{
		Object:  world.Object{Name: op.Name, Class: op.Class, Given: home == nil, Initial: ir.IsZero},
		mutable: home != nil,
	})
	if op.Class == ir.Struct {
		o.typeName = op.Type
	}
	p.globals[op.Name] = o
	if home == nil {
		return o
	}
	p.initialize(home.Path)
	if op.Class >= ir.Pointer {
		for _, path := range p.fillers[home.Path] {
			p.initialize(path)
		}
	}
	return o
}

func (p *player) initialize(path string) {
	if p.initialized[path] {
		return
	}
	p.initialized[path] = true
	if init := p.Program.Package(path).Func(path + ".init"); init != nil {
		p.initializing++
		p.frameFor(init, nil, p.active.step())
		p.initializing--
	}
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

func (a *activation) alloc(op *ir.Op) objectSet {
	if !op.Has(ir.Tracked) {
		return nil
	}
	o := a.newObject(object{
		Object:  world.Object{Name: op.Name, Class: op.Class, Initial: ir.IsZero, Leaked: op.Has(ir.Leaked)},
		mutable: op.Has(ir.Mutable), foreign: op.Has(ir.Foreign),
	})
	if op.Class == ir.Struct && op.Type != "" {
		o.typeName, o.Made = op.Type, &world.Step{Frame: a.frame, Ref: a.ref}
		if a.entry != nil && strings.HasPrefix(op.Type, a.Package.Path+".") {
			a.made[op.Type] = append(a.made[op.Type], madeObject{o, a.entry})
		}
	}
	return objectSet{o}
}

func (a *activation) selectField(op *ir.Op) objectSet {
	fields := a.fields(a.value(op.Args[0]), op.Name)
	for _, f := range fields {
		f.Owner, f.Class = op.Type, op.Class
		f.foreign = op.Has(ir.Foreign)
		f.mutable = f.mutable || op.Has(ir.Mutable) || f.parent.mutable && !f.foreign
		f.Leaked = f.Leaked || op.Has(ir.Leaked)
	}
	return fields
}

// read loads variables. The result has the type of as.
func (a *activation) read(op *ir.Op, addresses objectSet, as *ir.Op) objectSet {
	var loaded objectSet
	var key *object
	if op.Kind == ir.Load {
		key = a.keyAt(op.Args[0])
	}
	for _, address := range addresses {
		if address.mutable && (op.Class != ir.Logger || a.isCalledOn(a.ref)) {
			a.add(world.Step{Kind: world.Read, Object: address.public()})
		}
		if key != nil && address.entries != nil {
			a.noteReader(address, a.frame)
			loaded = loaded.with(address.under(key))
		} else if as.Has(ir.Tracked) {
			loaded = loaded.with(a.load(address, as, a.frame))
		}
	}
	return loaded
}

// isCalledOn reports whether a logger is read for a call that would panic on nil.
func (a *activation) isCalledOn(logger ir.Ref) bool {
	rest := a.ops[logger:a.frame.Func.Blocks[a.ops[logger].Block].End]
	return slices.ContainsFunc(rest, func(op ir.Op) bool { return op.Kind == ir.Load && op.Args[0] == logger })
}

func (a *activation) write(op *ir.Op) {
	addresses, stored := a.value(op.Args[0]), a.value(op.Args[1])
	if len(addresses) == 0 || slices.ContainsFunc(addresses, (*object).isOutOfSight) || slices.ContainsFunc(addresses, a.isInForeignObject) {
		a.lose(stored)
	}
	key := a.keyAt(op.Args[0])
	for _, address := range addresses {
		address.overwritten = address.overwritten || op.Has(ir.Mutable)
		if key != nil && op.Class != ir.Struct {
			a.storeUnder(key, address, stored)
		} else {
			a.store(address, stored, op.Class)
		}
		address.assigned = address.assigned || !op.Has(ir.Initial)
		if op.Has(ir.Initial) {
			address.Initial = a.firstTruth(op, stored)
			address.Empty = a.frame.Func.IsEmptyCollection(op.Args[1])
		} else if a.initializing > 0 {
			address.Initial = ir.Unknown
		} else if address.mutable || op.Has(ir.Mutable) {
			a.add(world.Step{Kind: world.Write, Object: address.public()})
		}
	}
	if len(op.Args) > 2 {
		a.addEach(world.Write, slices.DeleteFunc(slices.Clone(a.value(op.Args[2])), func(o *object) bool { return !o.mutable }))
	}
}

// isInForeignObject reports whether a place is part of a given object whose type another package declares. Its owner
// can call any of its methods.
func (p *player) isInForeignObject(place *object) bool {
	root := place.outermost()
	if !root.Given || root.typeName == "" {
		return false
	}
	home := p.Program.Home(root.typeName)
	return home != nil && home != p.Package
}

// firstTruth returns what is known of the value that a variable is set up with. The copy of a struct that the program
// has built is as well known as the original, whose fields speak for themselves.
func (a *activation) firstTruth(store *ir.Op, stored objectSet) ir.Truth {
	if store.Class == ir.Struct && len(stored) == 1 && stored[0].isAsBuilt() {
		return stored[0].Initial
	}
	return a.frame.Func.Truth(store.Args[1])
}

// lose notes that the current operation puts a value where the replay cannot find it again.
func (a *activation) lose(v objectSet) {
	if len(v) == 0 {
		return
	}
	if a.state.blurred {
		leaveGap(a.viewsIn(v.where((*object).leadsToInformer)), a.step(), tooManyCalls)
	}
	a.loseSight(v)
	a.noteEscape(v, a.step())
}

func (a *activation) box(op *ir.Op) objectSet {
	if !op.Has(ir.Tracked) {
		return nil
	}
	boxed := a.value(op.Args[0])
	if len(boxed) == 0 && op.Type != "" {
		// The value holds nothing, but its type still selects methods and names a resource.
		boxed = objectSet{a.constant(0, op.Type)}
	}
	boxed = a.converted(boxed, op.Type)
	for _, o := range boxed {
		if o.kind != view && op.Type != "" && (o.typeName == "" || o.kind == function) {
			o.typeName = op.Type
		}
		if !strings.Contains(o.methods, op.Name) {
			o.methods += " " + op.Name
		}
	}
	return boxed
}

// converted gives each map or slice that an interface already holds under another type a second identity, whose
// methods are those of this type.
func (p *player) converted(v objectSet, typeName string) objectSet {
	isOther := func(o *object) bool {
		return (o.Class == ir.Map || o.Class == ir.Slice) && o.typeName != "" && o.typeName != typeName
	}
	if !slices.ContainsFunc(v, isOther) || p.Program.Home(typeName) == nil {
		return v
	}
	v = slices.Clone(v)
	for i, o := range v {
		if !isOther(o) {
			continue
		}
		original := cmp.Or(o.original, o)
		key := constantKey{int64(original.id), "as " + typeName}
		if p.constants[key] == nil {
			p.constants[key] = p.newObject(object{Object: world.Object{Class: o.Class}, original: original, contents: objectSet{original}})
		}
		v[i] = p.constants[key]
		v[i].noteHolds(objectSet{original})
	}
	return v
}

func (a *activation) assert(op *ir.Op) objectSet {
	if !op.Has(ir.Tracked) {
		return nil
	}
	concrete := op.Class == ir.Pointer || op.Class == ir.Struct
	return slices.DeleteFunc(slices.Clone(a.value(op.Args[0])), func(o *object) bool {
		if o.kind == view {
			return o.isOtherResource(op)
		}
		return concrete && o.typeName != "" && o.typeName != op.Type
	})
}

// isOtherResource reports whether a view cannot have the type of a lister or an accessor, which names its resource.
func (o *object) isOtherResource(as *ir.Op) bool {
	isTyped := as.Shape == known.Lister || as.Shape == known.Accessor
	if !isTyped || o.informer == nil || known.IsAnyObject(as.Type) {
		return false
	}
	return o.informer.Resource != "" && o.informer.Resource != as.Type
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
