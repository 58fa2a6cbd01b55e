package replay

import (
	"slices"
	"strings"

	"github.com/startuplint/startuplint/internal/ir"
	"github.com/startuplint/startuplint/internal/known"
)

// act plays a method of a factory, an informer, a lister, a manager or a gate.
func (a *activation) act(o *Object, method string, c call) []Value {
	effect := known.EffectOf(o.shape, method)
	if c.step.Kind == Offer {
		o.markReached(func(escaped, _ *bool) { *escaped = true })
		return nil
	}
	if c.step.Kind == Launch {
		a.inGoroutine(c, func(inner *activation, c call) { inner.act(o, method, c) })
		return nil
	}
	result := &ir.Op{}
	if c.step.Via == Direct {
		result = &a.ops[a.ref]
	}
	switch effect.Action {
	case known.View:
		return []Value{a.otherView(o, effect.Result, result)}
	case known.Pick:
		return []Value{a.pick(o.factory, effect.Result, c.args[1:]), nil}
	case known.Register:
		a.add(Step{Kind: Register, Informer: o.informer})
		return []Value{a.viewOf(o.informer, effect.Result)}
	case known.Start, known.Run:
		a.start(o, effect.Action, deadlineIn(c.args))
	case known.WaitForAll:
		a.addSync(WaitSync, o, deadlineIn(c.args))
	case known.Await:
		a.addSync(WaitSync, o, o)
	case known.TestSync, known.Peek:
		a.addSync(TestSync, o, nil)
	case known.AddHandler:
		handler := a.addHandler(o.informer, union(c.args[1:min(2, len(c.args))]))
		return []Value{{a.newObject(Object{kind: view, shape: known.Registration, informer: o.informer, handler: handler})}, nil}
	case known.AddRunnable:
		a.enlist(a.viewOfFactory(o.factory, known.Manager), union(c.args[1:]))
	case known.Get, known.List:
		a.readCache(o, effect.Action, c)
	case known.Fill:
		o.informer.Manual = true
	case known.Open:
		a.add(Step{Kind: Signal, Object: o})
	case known.Refresh:
		a.callValues(functionsIn(c.args), nil, Step{Via: Repeated})
		a.add(Step{Kind: Signal, Object: o})
	case known.Nothing:
		if c.target.Role != known.Unknown {
			a.library(c.target.Role, c)
		} else if len(c.args) > 1 {
			a.escape(union(c.args[1:]), true)
		}
	}
	return nil
}

func (a *activation) otherView(o *Object, shape known.Shape, result *ir.Op) Value {
	switch {
	case o.handler != nil:
		return Value{o}
	case o.informer != nil:
		return a.viewOf(o.informer, shape)
	case shape == known.Group && result.Shape == known.Accessor:
		informer := a.informerOf(o.factory, result.Type)
		informer.setResource(result.Type)
		return a.viewOf(informer, known.Accessor)
	}
	return a.viewOfFactory(o.factory, shape)
}

func (p *player) informerOf(factory *Factory, key string) *Informer {
	informer := factory.byKey[key]
	if informer == nil {
		informer = p.newInformer(Informer{Factory: factory, Given: factory.Given, Pinned: factory.pinned, Vague: key == ""})
		factory.byKey[key] = informer
		factory.Informers = append(factory.Informers, informer)
	}
	return informer
}

// pick returns the informers for the resources that the arguments name.
func (a *activation) pick(factory *Factory, shape known.Shape, args []Value) Value {
	var informers []*Informer
	for _, o := range union(args) {
		switch {
		case o.hasMethod(known.ObjectMethod) && !known.IsAnyObject(o.typeName):
			informer := a.informerOf(factory, o.typeName)
			informer.setResource(o.typeName)
			informers = append(informers, informer)
		case o.kind == constant && o.typeName == "" && o.Name != "", o.Class == ir.Resource && o.IsGlobal():
			// Only the last word counts, since one resource can be spelled from different parts.
			name := ir.ShortName(o.Name[strings.LastIndexByte(o.Name, '/')+1:])
			informer := a.informerOf(factory, name)
			informer.Name, informer.dynamic = name, true
			informers = append(informers, informer)
		}
	}
	if informers == nil {
		informers = append(informers, a.informerOf(factory, ""))
	}
	var views Value
	for _, informer := range informers {
		if shape == known.Informer || informer.dynamic || informer.Vague {
			a.add(Step{Kind: Register, Informer: informer})
		}
		views = views.with(a.viewOf(informer, shape))
	}
	return views
}

// MayBe reports whether two informers can be the same one at run time.
func (i *Informer) MayBe(other *Informer) bool {
	return i == other || i.Factory != nil && i.Factory == other.Factory && (i.Vague || other.Vague || i.dynamic != other.dynamic)
}

func (a *activation) start(o *Object, action known.Action, stop *Object) {
	informers := []*Informer{o.informer}
	if o.factory != nil {
		o.factory.started, informers = true, o.factory.Informers
	}
	a.add(Step{Kind: Start, Informer: o.informer, Factory: o.factory, Deadline: stop})
	for _, informer := range informers {
		informer.started = true
		for _, handler := range informer.Handlers {
			a.launchHandler(handler)
		}
	}
	if o.shape == known.Manager {
		// A manager runs its tasks once its cache has synced. One more frame puts the launches behind that wait.
		inner := a.here()
		inner.frame = &Frame{Func: a.frame.Func}
		inner.launchTasks(o)
		inner.frame.Callers = Steps{a.add(Step{Kind: Call, Via: Callback, Callee: inner.frame, Factory: o.factory})}
	}
	if action == known.Run {
		a.add(Step{Kind: Serve})
	}
}

func (a *activation) addHandler(informer *Informer, functions Value) *Handler {
	handler := &Handler{Informer: informer, functions: functions}
	handler.Added = a.add(Step{Kind: AddHandler, Informer: informer, Handler: handler})
	informer.Handlers = append(informer.Handlers, handler)
	if informer.started || informer.Factory != nil && informer.Factory.started {
		a.launchHandler(handler)
		return handler
	}
	here := a.here()
	a.finally = append(a.finally, func() {
		if !handler.launched {
			here.runHandler(functions, Step{Kind: Offer, Via: Event, Handler: handler}, 0)
		}
	})
	return handler
}

func (a *activation) launchHandler(handler *Handler) {
	handler.launched = true
	here := a.here()
	a.later = append(a.later, func() {
		here.runHandler(handler.functions, Step{Kind: Launch, Via: Event, Handler: handler, Site: handler.Added}, 0)
	})
}

func (a *activation) runHandler(handlers Value, step Step, depth int) {
	for _, o := range handlers {
		if o.kind == function || a.Program.Home(o.typeName) != nil {
			a.runMethods(o, step)
			continue
		}
		for _, f := range o.fields {
			if depth < maxNesting && slices.Contains(known.HandlerFields, f.Name) {
				step.Later = known.HandlesChange(f.Name)
				a.runHandler(f.contents, step, depth+1)
			}
		}
	}
}

func (a *activation) runMethods(handler *Object, step Step) {
	if handler.kind == function {
		a.callBack(handler, known.HandlerMethods, step)
		return
	}
	for _, method := range known.HandlerMethods {
		step.Later = known.HandlesChange(method)
		a.callBack(handler, []string{method}, step)
	}
}

func (a *activation) readCache(o *Object, action known.Action, c call) {
	if o.informer != nil {
		kind := Get
		if action == known.List {
			kind = List
		}
		a.add(Step{Kind: kind, Informer: o.informer})
		return
	}
	for _, target := range union(c.args[1:]) {
		kind := strings.TrimSuffix(target.typeName, "List")
		if target.hasMethod(known.ObjectMethod) && !known.IsAnyObject(kind) && !slices.Contains(o.factory.uncached, kind) {
			a.add(Step{Kind: ClientRead, Factory: o.factory, Informer: a.cachedKind(o.factory, kind)})
			return
		}
	}
}

func (p *player) cachedKind(factory *Factory, kind string) *Informer {
	informer := p.informerOf(factory, kind)
	informer.setResource(kind)
	return informer
}
