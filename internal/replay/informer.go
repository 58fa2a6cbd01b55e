package replay

import (
	"slices"
	"strings"

	"github.com/startuplint/startuplint/internal/ir"
	"github.com/startuplint/startuplint/internal/known"
)

func (p *player) newFactory(f Factory) *Factory {
	f.byKey, f.views = map[string]*Informer{}, map[known.Shape]*Object{}
	p.Factories = append(p.Factories, &f)
	return &f
}

func (p *player) newInformer(i Informer) *Informer {
	i.views = map[known.Shape]*Object{}
	i.setResource(i.Resource)
	p.Informers = append(p.Informers, &i)
	return &i
}

func (i *Informer) setResource(resource string) {
	if !known.IsAnyObject(resource) {
		i.Resource, i.Name = resource, ir.ShortName(resource)
	}
}

func (p *player) viewOf(i *Informer, shape known.Shape) Value {
	if i.views[shape] == nil {
		i.views[shape] = p.newObject(Object{kind: view, shape: shape, informer: i})
	}
	return Value{i.views[shape]}
}

func (p *player) viewOfFactory(f *Factory, shape known.Shape) Value {
	if f.views[shape] == nil {
		f.views[shape] = p.newObject(Object{kind: view, shape: shape, factory: f})
	}
	return Value{f.views[shape]}
}

// givenView makes the informer or factory that a value from unseen code stands for.
func (p *player) givenView(op *ir.Op) *Object {
	switch op.Shape {
	case known.Factory, known.Manager, known.Cache:
		return p.viewOfFactory(p.newFactory(Factory{Given: true, Managed: op.Shape != known.Factory}), op.Shape)[0]
	}
	informer := Informer{Given: true, Gate: op.Shape == known.Gate}
	if op.Shape == known.Accessor || op.Shape == known.Lister {
		informer.Resource = op.Type
	}
	return p.viewOf(p.newInformer(informer), op.Shape)[0]
}

// construct plays the constructors of libraries and of generated code, which are told by what they return.
func (a *activation) construct(c call) ([]Value, bool) {
	op := c.target
	if op.Kind != ir.Call || op.Has(ir.Method) {
		return nil, false
	}
	name := ir.ShortName(op.Name)
	fn := a.lookup(op.Name)
	if fn != nil && !a.isGenerated(fn, op) || !strings.HasPrefix(name, "New") && !strings.HasPrefix(name, "To") {
		return nil, false
	}
	var views Value
	for _, o := range union(c.args) {
		switch {
		case o.kind != view:
		case o.shape == op.Shape, o.shape == known.Indexer && op.Shape == known.Lister:
			if o.informer != nil {
				if op.Shape == known.Lister {
					o.informer.setResource(op.Type)
				}
				views = views.with(a.viewOf(o.informer, op.Shape))
			}
		case o.shape == known.Factory && name == "New" && op.Shape == known.Plain && op.Class == ir.Interface && fn == nil &&
			ir.ShortName(op.Type) == "Interface":
			views = views.with(a.viewOfFactory(o.factory, known.Group))
		}
	}
	if views != nil {
		return []Value{views}, true
	}
	switch op.Shape {
	case known.Factory, known.Manager, known.Cache:
		return []Value{a.createFactory(c), nil}, true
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
	a.reach(union(c.args), func(o *Object) bool {
		if o.kind == function {
			fn := a.lookup(o.closure.Name)
			pinned = pinned || fn != nil && fn.Is(ir.PinsName)
		}
		return !o.isPrivate()
	})
	return pinned
}

func (a *activation) createFactory(c call) Value {
	factory := a.newFactory(Factory{Managed: c.target.Shape != known.Factory, pinned: a.pinned(c)})
	a.reach(union(c.args), func(o *Object) bool {
		if known.BypassesCache(o.Name) {
			a.reach(o.contents, func(kind *Object) bool {
				factory.Bypassed = factory.Bypassed || kind.kind == function || kind.Given
				factory.uncached = append(factory.uncached, kind.typeName)
				return true
			})
		}
		factory.Bypassed = factory.Bypassed || o.Parent == nil && o.Class == ir.Struct && o.copyOf != nil
		return !o.isPrivate() && !o.Given
	})
	factory.creation = a.addCreation(Step{Factory: factory})
	return a.viewOfFactory(factory, c.target.Shape)
}

// addCreation records a Create. It returns nil in a dependency's initializer, which no entry point leads to.
func (a *activation) addCreation(step Step) *Step {
	step.Kind = Create
	if added := a.add(step); a.initializing == 0 {
		return added
	}
	return nil
}

// isSuperseded reports whether the informer was made in a frame that has since been played anew, and has a twin there.
func (i *Informer) isSuperseded() bool {
	creation := i.creation
	if i.Factory != nil {
		creation = i.Factory.creation
	}
	return creation != nil && !creation.Frame.indexed
}

func (a *activation) createInformer(c call) []Value {
	op := c.target
	informer := a.newInformer(Informer{Pinned: a.pinned(c), Manual: op.Shape == known.Indexer && !op.Has(ir.Tuple)})
	informer.Name = known.ResourceOfConstructor(ir.ShortName(op.Name))
	informer.creation = a.addCreation(Step{Informer: informer})
	var handlers Value
	a.reach(union(c.args), func(o *Object) bool {
		if o.hasMethod(known.HandlerMethods[0]) {
			handlers = append(handlers, o)
			return false
		}
		if o.hasMethod(known.ObjectMethod) {
			informer.setResource(o.typeName)
		}
		return o.foreign || o.Parent != nil
	})
	if handlers != nil {
		// These informers call their handler before they count an object as synced.
		a.addHandler(informer, handlers).Escaped = true
	}
	return []Value{a.viewOf(informer, op.Shape), a.viewOf(informer, known.Informer)}
}

// informerCall plays the library functions that act on informers and gates.
func (a *activation) informerCall(role known.Role, c call) ([]Value, bool) {
	switch role {
	case known.WaitForSync:
		a.waitFor(c, true)
	case known.DeclaredWait:
		if c.target.Has(ir.Method) {
			a.addEach(Await, c.args[0])
		}
		a.waitFor(c, false)
	case known.NewReflector:
		return []Value{a.reflector(c)}, true
	case known.ListStore:
		for _, store := range c.args[0] {
			if store.kind == view {
				a.add(Step{Kind: List, Informer: store.informer})
			}
		}
		a.callValues(functionsIn(c.args), nil, Step{Via: Callback})
	case known.NewGate, known.NewSyncedGate, known.NewTracker:
		return []Value{a.createGate(role, c), nil}, true
	}
	return nil, false
}

// waitFor plays a wait on HasSynced functions, checkers, informers or factories.
func (a *activation) waitFor(c call, library bool) {
	limit := deadlineIn(c.args)
	a.add(Step{Kind: WaitSync, Deadline: limit, Fields: a.listedFields()})
	all := spread(c.args)
	if n := len(c.args); library && n > 0 {
		all = spread(c.args[n-1:])
	}
	for _, o := range all {
		switch {
		case o.kind == view:
			a.addSync(WaitSync, o, limit)
		case o.kind == function:
			a.callValues(Value{o}, nil, Step{Via: Condition})
		case library && o.Class != ir.Struct && o.Class != ir.Slice || library && o.Given:
			a.add(Step{Kind: Unseen})
		}
	}
	if !library && !slices.ContainsFunc(all, func(o *Object) bool { return o.kind == view || o.kind == function }) {
		for _, informer := range a.Informers {
			if informer.started {
				a.add(Step{Kind: WaitSync, Informer: informer, Deadline: limit})
			}
		}
	}
}

// addSync records a test of, or a wait for, what a view stands for.
func (a *activation) addSync(kind StepKind, o *Object, limit *Object) {
	step := a.add(Step{Kind: kind, Informer: o.informer, Factory: o.factory, Handler: o.handler, Deadline: limit})
	if o.informer == nil || !o.informer.Gate {
		return
	}
	if kind == TestSync {
		step.Object = o
	} else {
		a.add(Step{Kind: Await, Object: o})
	}
	for _, covered := range o.contents {
		a.addSync(kind, covered, limit)
	}
}

func (a *activation) reflector(c call) Value {
	var informer *Informer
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
		informer = a.newInformer(Informer{})
	}
	informer.Manual, informer.Reflector = false, true
	informer.Pinned = informer.Pinned || a.pinned(c)
	informer.setResource(resource)
	a.add(Step{Kind: Create, Informer: informer})
	return a.viewOf(informer, known.Informer)
}

func (a *activation) createGate(role known.Role, c call) Value {
	gate := a.newInformer(Informer{Gate: true, Name: "gate"})
	result := a.viewOf(gate, known.Gate)
	result[0].Duration = timeoutIn(c.args)
	a.add(Step{Kind: Create, Informer: gate})
	for _, o := range spread(c.args) {
		switch {
		case role == known.NewSyncedGate && o.kind == view && o.informer != nil:
			gate.Covers = append(gate.Covers, o.informer)
			result[0].contents = append(result[0].contents, o)
		case o.kind == function || o.kind == variable:
			a.escape(Value{o}, true)
		}
	}
	return result
}

// listedFields returns the function-valued fields that the current call's arguments are loaded from.
func (a *activation) listedFields() []*Object {
	var fields Value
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
	return fields
}

// HoldsSyncOf reports whether the variable holds the informer's HasSynced and nothing else.
func (o *Object) HoldsSyncOf(informer *Informer) bool {
	if len(o.contents) != 1 || o.contents[0].kind != function {
		return false
	}
	f := o.contents[0]
	receivers := union(f.bindings)
	return len(receivers) == 1 && receivers[0].informer == informer &&
		known.EffectOf(receivers[0].shape, ir.ShortName(f.closure.Name)).Action == known.TestSync
}
