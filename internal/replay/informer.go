package replay

import (
	"slices"
	"strings"
	"time"

	"github.com/startuplint/startuplint/internal/ir"
	"github.com/startuplint/startuplint/internal/known"
	"github.com/startuplint/startuplint/internal/world"
)

func (p *player) newFactory(op *ir.Op, f world.Factory) *world.Factory {
	if op.Shape != known.Factory {
		f.Managed, f.Title = true, known.TitleOf(op.Shape, op.Type)
	}
	p.Factories = append(p.Factories, &f)
	return &f
}

func (p *player) newInformer(i world.Informer) *world.Informer {
	setResource(&i, i.Resource)
	p.Informers = append(p.Informers, &i)
	return &i
}

// setResource names an informer's resource, unless it has one.
func setResource(i *world.Informer, resource string) {
	if !known.IsAnyObject(resource) && mayHold(i, resource) {
		i.Resource, i.Name = resource, ir.ShortName(resource)
	}
}

func mayHold(i *world.Informer, resource string) bool {
	return known.IsAnyObject(i.Resource) || known.IsAnyObject(resource) || ir.ShortName(i.Resource) == ir.ShortName(resource)
}

// A viewKey names an informer or a factory, or one view of it.
type viewKey struct {
	informer *world.Informer
	factory  *world.Factory
	shape    known.Shape
}

func (p *player) view(key viewKey) objectSet {
	if p.views[key] == nil {
		p.views[key] = p.newObject(object{kind: view, shape: key.shape, informer: key.informer, factory: key.factory})
	}
	return objectSet{p.views[key]}
}

func (p *player) viewOf(i *world.Informer, shape known.Shape) objectSet {
	return p.view(viewKey{informer: i, shape: shape})
}

func (p *player) viewOfFactory(f *world.Factory, shape known.Shape) objectSet {
	return p.view(viewKey{factory: f, shape: shape})
}

// givenView makes the informer or factory that a value from unseen code stands for.
func (p *player) givenView(op *ir.Op) *object {
	switch op.Shape {
	case known.Factory, known.Manager, known.Cache:
		return p.viewOfFactory(p.newFactory(op, world.Factory{Given: true}), op.Shape)[0]
	}
	informer := world.Informer{Given: true, Gate: op.Shape == known.Gate, Reflector: op.Type == known.ReflectorType}
	if op.Shape == known.Accessor || op.Shape == known.Lister {
		informer.Resource = op.Type
	}
	return p.viewOf(p.newInformer(informer), op.Shape)[0]
}

// construct plays the constructors of libraries and of generated code, which are told by what they return.
func (a *activation) construct(c call) ([]objectSet, bool) {
	op := c.target
	if op.Kind != ir.Call || op.Has(ir.Method) {
		return nil, false
	}
	name := ir.ShortName(op.Name)
	fn := a.lookup(op.Name)
	if fn != nil && !a.isGenerated(fn, op) || !strings.HasPrefix(name, "New") && !strings.HasPrefix(name, "To") {
		return nil, false
	}
	var views objectSet
	mismatched := false
	for _, o := range union(c.args) {
		switch {
		case o.kind != view:
		case o.shape == op.Shape, o.shape == known.Indexer && op.Shape == known.Lister:
			if o.informer == nil {
				continue
			}
			if op.Shape == known.Lister && !mayHold(o.informer, op.Type) {
				mismatched = true // as in the other cases of a switch on the resource
				continue
			}
			if op.Shape == known.Lister {
				setResource(o.informer, op.Type)
			}
			views = views.with(a.viewOf(o.informer, op.Shape))
		case o.shape == known.Factory && name == "New" && op.Shape == known.Plain && op.Class == ir.Interface && fn == nil &&
			ir.ShortName(op.Type) == "Interface":
			views = views.with(a.viewOfFactory(o.factory, known.Group))
		}
	}
	if views != nil || mismatched {
		return []objectSet{views}, true
	}
	switch op.Shape {
	case known.Factory, known.Manager, known.Cache:
		return []objectSet{a.createFactory(c), nil}, true
	case known.Informer, known.Indexer, known.Accessor:
		return a.createInformer(c), true
	}
	return nil, false
}

// isGenerated tells a generated factory or lister that lacks the usual header: its package declares the type too.
func (a *activation) isGenerated(fn *ir.Func, op *ir.Op) bool {
	if op.Shape == known.Lister {
		return fn.Params == 1 && len(op.Args) == 1 && op.Args[0] != ir.None && a.ops[op.Args[0]].Shape == known.Indexer
	}
	return op.Shape == known.Factory && strings.HasPrefix(op.Type, fn.Package+".") && strings.HasSuffix(op.Type, known.FactoryTypeName)
}

// pinned reports whether a constructor's arguments select one object by name.
func (a *activation) pinned(c call) bool {
	pinned := c.target.Has(ir.Pinned)
	a.reach(union(c.args), func(o *object) bool {
		if o.kind == function {
			fn := a.lookup(o.closure.Name)
			pinned = pinned || fn != nil && fn.Is(ir.PinsName)
		}
		return !o.isPrivate()
	})
	return pinned
}

// maxResync is the longest period that puts a dropped event right before anyone minds.
const maxResync = time.Minute

// resyncs reports whether the current call is given a constant resync period, and a short one.
func (a *activation) resyncs() bool {
	return slices.ContainsFunc(a.ops[a.ref].Args, func(arg ir.Ref) bool {
		if arg == ir.None || a.ops[arg].Kind != ir.Const || a.ops[arg].Class != ir.Duration {
			return false
		}
		return a.ops[arg].Number > 0 && time.Duration(a.ops[arg].Number) <= maxResync
	})
}

func (a *activation) createFactory(c call) objectSet {
	factory := a.newFactory(c.target, world.Factory{Pinned: a.pinned(c), Resyncs: a.resyncs()})
	if factory.Managed {
		a.configureClient(a.viewOfFactory(factory, known.CachedClient)[0], a.applyOptions(c.args))
	}
	factory.Creation = a.addCreation(world.Step{Factory: factory})
	return a.viewOfFactory(factory, c.target.Shape)
}

// addCreation records a Create. It returns nil in a dependency's initializer, which no entry point leads to.
func (a *activation) addCreation(step world.Step) *world.Step {
	step.Kind = world.Create
	if added := a.add(step); a.initializing == 0 {
		return added
	}
	return nil
}

func (a *activation) createInformer(c call) []objectSet {
	op := c.target
	informer := a.newInformer(world.Informer{Pinned: a.pinned(c), Manual: op.Shape == known.Indexer && !op.Has(ir.Tuple)})
	informer.Name = known.ResourceOfConstructor(ir.ShortName(op.Name))
	informer.Creation = a.addCreation(world.Step{Informer: informer})
	var handlers objectSet
	a.reach(union(c.args), func(o *object) bool {
		if o.hasMethod(known.HandlerMethods[0]) {
			handlers = append(handlers, o)
			return false
		}
		if known.IsProcessField(o.Name) {
			handlers = handlers.with(o.contents)
			return false
		}
		if o.hasMethod(known.ObjectMethod) {
			setResource(informer, o.typeName)
		}
		return o.foreign || o.parent != nil
	})
	if handlers != nil {
		// These informers call their handler before they count an object as synced.
		a.addHandler(informer, handlers).Escaped = true
	}
	return []objectSet{a.viewOf(informer, op.Shape), a.viewOf(informer, known.Informer)}
}

// informerCall plays the library functions that act on informers and gates.
func (a *activation) informerCall(role known.Role, c call) ([]objectSet, bool) {
	switch role {
	case known.WaitForSync:
		a.waitFor(c, true)
	case known.DeclaredWait:
		if c.target.Has(ir.Method) {
			a.addEach(world.Await, c.args[0])
		}
		a.waitFor(c, false)
	case known.TestForSync:
		for _, checker := range viewsIn(c.args) {
			a.addSync(world.TestSync, checker, nil)
		}
	case known.NewRunningInformer:
		views := a.createInformer(c)
		a.start(views[1][0], known.Start, nil)
		return append(views, nil, nil), true
	case known.NewReflector:
		return []objectSet{a.reflector(c)}, true
	case known.ListStore:
		for _, store := range c.args[0] {
			if store.kind == view {
				a.add(world.Step{Kind: world.List, Informer: store.informer})
			}
		}
		a.callValues(functionsIn(c.args), nil, world.Step{Via: world.Callback})
	case known.WithValue:
		return a.withValue(c), true
	case known.ValueOf:
		held := a.valueOf()
		return []objectSet{held}, held != nil
	case known.NewGate, known.NewSyncedGate, known.NewTracker:
		return []objectSet{a.createGate(role, c), nil}, true
	}
	return a.managerCall(role, c)
}

func viewsIn(args []objectSet) objectSet {
	return slices.DeleteFunc(slices.Clone(union(args)), func(o *object) bool { return o.kind != view })
}

// waitFor plays a wait on HasSynced functions, checkers, informers or factories.
func (a *activation) waitFor(c call, library bool) {
	limit := deadlineIn(c.args)
	a.add(world.Step{Kind: world.WaitSync, Deadline: limit.public(), Fields: a.listedFields()})
	all := spread(c.args)
	if n := len(c.args); library && n > 0 {
		all = spread(c.args[n-1:])
	}
	for _, o := range all {
		switch {
		case o.kind == view:
			a.addSync(world.WaitSync, o, limit)
		case o.kind == function:
			a.callValues(objectSet{o}, nil, world.Step{Via: world.Condition})
		case library && o.Class != ir.Struct && o.Class != ir.Slice || library && o.Given:
			a.add(world.Step{Kind: world.Unseen})
		}
	}
	if !library && !slices.ContainsFunc(all, func(o *object) bool { return o.kind == view || o.kind == function }) {
		for _, informer := range a.Informers {
			if a.started[viewKey{informer: informer}] {
				a.add(world.Step{Kind: world.WaitSync, Informer: informer, Deadline: limit.public()})
			}
		}
	}
}

// addSync records a test of, or a wait for, what a view stands for.
func (a *activation) addSync(kind world.StepKind, o *object, limit *object) {
	step := a.add(world.Step{Kind: kind, Informer: o.informer, Factory: o.factory, Handler: o.handler, Deadline: limit.public()})
	if o.informer == nil || !o.informer.Gate {
		return
	}
	if kind == world.TestSync {
		step.Object = o.public()
	} else {
		a.add(world.Step{Kind: world.Await, Object: o.public()})
	}
	for _, covered := range o.contents {
		a.addSync(kind, covered, limit)
	}
}

func (a *activation) reflector(c call) objectSet {
	var informer *world.Informer
	resource := ""
	for _, o := range union(c.args) {
		if o.kind == view && o.shape == known.Indexer && !o.informer.Given {
			informer = o.informer
		} else if o.kind == constant && o.typeName != "" && resource == "" {
			resource = o.typeName
		} else if o.kind == variable && !o.foreign {
			a.offer(o)
		}
	}
	if informer == nil {
		informer = a.newInformer(world.Informer{})
	}
	informer.Manual, informer.Reflector = false, true
	informer.Pinned = informer.Pinned || a.pinned(c)
	setResource(informer, resource)
	a.add(world.Step{Kind: world.Create, Informer: informer})
	return a.viewOf(informer, known.Informer)
}

func (a *activation) createGate(role known.Role, c call) objectSet {
	gate := a.newInformer(world.Informer{Gate: true, Name: "gate"})
	result := a.viewOf(gate, known.Gate)
	result[0].Duration = timeoutIn(c.args)
	a.add(world.Step{Kind: world.Create, Informer: gate})
	for _, o := range spread(c.args) {
		switch {
		case role == known.NewSyncedGate && o.kind == view && o.informer != nil:
			gate.Covers = append(gate.Covers, o.informer)
			result[0].contents = append(result[0].contents, o)
		case o.kind == function || o.kind == variable:
			a.escape(objectSet{o}, true)
		}
	}
	return result
}

// listedFields returns the function-valued fields that the current call's arguments are loaded from.
func (a *activation) listedFields() (listed []*world.Object) {
	var fields objectSet
	if a.values == nil {
		return nil
	}
	a.frame.Func.Sources(a.ops[a.ref].Args, func(ref ir.Ref) bool {
		op := &a.ops[ref]
		if op.Kind == ir.Field && op.Class == ir.Function {
			fields = fields.with(a.values[ref])
		}
		return op.Kind == ir.Alloc || op.Kind == ir.Load
	})
	for _, field := range fields {
		listed = append(listed, field.public())
	}
	return listed
}

// syncIn returns the informer whose HasSynced is all that a value can be, or nil.
func syncIn(v objectSet) *world.Informer {
	if len(v) != 1 || v[0].kind != function || len(v[0].bindings) != 1 || len(v[0].bindings[0]) != 1 {
		return nil
	}
	receiver := v[0].bindings[0][0]
	if known.EffectOf(receiver.shape, ir.ShortName(v[0].closure.Name)).Action != known.TestSync {
		return nil
	}
	return receiver.informer
}
