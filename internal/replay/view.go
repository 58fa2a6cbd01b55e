package replay

import (
	"slices"
	"strings"

	"github.com/startuplint/startuplint/internal/ir"
	"github.com/startuplint/startuplint/internal/known"
	"github.com/startuplint/startuplint/internal/world"
)

// act plays a method of a factory, an informer, a lister, a manager or a gate.
func (a *activation) act(o *object, method string, c call) []objectSet {
	effect := known.EffectOf(o.shape, method)
	if c.step.Kind == world.Offer {
		o.markReached(func(escaped, _ *bool) { *escaped = true })
		return nil
	}
	if c.step.Kind == world.Launch {
		a.inGoroutine(c, func(inner *activation, c call) { inner.act(o, method, c) })
		return nil
	}
	result := &ir.Op{}
	if c.step.Via == world.Direct {
		result = &a.ops[a.ref]
	}
	switch effect.Action {
	case known.View:
		return []objectSet{a.otherView(o, effect.Result, result)}
	case known.Derive:
		return a.derive(o, result)
	case known.Pick:
		picked := a.pick(o.factory, effect.Result, c.args[1:])
		if o.factory.Managed {
			a.awaitPicked(o.factory, picked)
		}
		return []objectSet{picked, nil}
	case known.Register:
		a.add(world.Step{Kind: world.Register, Informer: o.informer})
		return []objectSet{a.viewOf(o.informer, effect.Result)}
	case known.Start, known.Run:
		a.start(o, effect.Action, deadlineIn(c.args))
	case known.WaitForAll:
		a.addSync(world.WaitSync, o, deadlineIn(c.args))
	case known.Await:
		a.addSync(world.WaitSync, o, o)
	case known.TestSync, known.Peek:
		a.addSync(world.TestSync, o, nil)
	case known.TestVersion:
		if o.informer.Reflector {
			a.addSync(world.TestSync, o, nil)
		}
	case known.AddIndex:
		a.addIndex(o, c)
	case known.AddHandler:
		handler := a.addHandler(o.informer, union(c.args[1:min(2, len(c.args))]))
		return []objectSet{{a.newObject(object{kind: view, shape: known.Registration, informer: o.informer, handler: handler})}, nil}
	case known.AddRunnable, known.AddReadyCheck, known.AddLiveCheck, known.AddEndpoint, known.AddWebhook, known.Watch,
		known.AddReconciler:
		a.addTasks(o.factory, effect.Action, c.args[1:])
		if effect.Result != known.Plain && result.Class != ir.Error {
			return []objectSet{{o}, nil}
		}
	case known.Get, known.List:
		a.readCache(o, effect.Action, c)
	case known.Fill:
		if o.informer.Factory == nil && !a.started[viewKey{informer: o.informer}] {
			o.informer.Manual = true
		}
		a.add(world.Step{Kind: world.Fill, Informer: o.informer})
	case known.Open:
		a.add(world.Step{Kind: world.Signal, Object: o.public()})
	case known.Refresh:
		a.callValues(functionsIn(c.args), nil, world.Step{Via: world.Repeated})
		a.add(world.Step{Kind: world.Signal, Object: o.public()})
	case known.Nothing:
		if c.target.Role != known.Unknown {
			a.library(c.target.Role, c)
		} else if len(c.args) > 1 {
			a.escape(union(c.args[1:]), true)
		}
	}
	return nil
}

func (a *activation) otherView(o *object, shape known.Shape, result *ir.Op) objectSet {
	switch {
	case o.handler != nil:
		return objectSet{o}
	case o.informer != nil:
		return a.viewOf(o.informer, shape)
	case shape == known.Group && result.Shape == known.Accessor:
		informer := a.informerOf(o.factory, result.Type)
		setResource(informer, result.Type)
		return a.viewOf(informer, known.Accessor)
	}
	return a.viewOfFactory(o.factory, shape)
}

// derive plays a lister's other methods: the step to a namespace, and expansions that return objects.
func (a *activation) derive(lister *object, result *ir.Op) []objectSet {
	switch {
	case result.Class == ir.Slice:
		a.add(world.Step{Kind: world.List, Informer: lister.informer})
	case result.Class == ir.Pointer && !result.Has(ir.Tracked):
		a.add(world.Step{Kind: world.Get, Informer: lister.informer})
	default:
		return []objectSet{{lister}}
	}
	return nil
}

func (a *activation) addIndex(o *object, c call) {
	indexed := objectSet{o}
	if o.factory != nil {
		indexed = a.pick(o.factory, known.Informer, c.args[1:])
	}
	for _, each := range indexed {
		a.add(world.Step{Kind: world.AddIndex, Informer: each.informer})
	}
	a.escape(functionsIn(c.args[1:]), true)
}

// An informerKey names the informer that a factory has for one resource.
type informerKey struct {
	factory  *world.Factory
	resource string
}

func (p *player) informerOf(factory *world.Factory, key string) *world.Informer {
	informer := p.informers[informerKey{factory, key}]
	if informer == nil {
		informer = p.newInformer(world.Informer{Factory: factory, Given: factory.Given, Pinned: factory.Pinned, Vague: key == ""})
		p.informers[informerKey{factory, key}] = informer
		factory.Informers = append(factory.Informers, informer)
	}
	return informer
}

// pick returns the informers for the resources that the arguments name.
func (a *activation) pick(factory *world.Factory, shape known.Shape, args []objectSet) objectSet {
	var informers []*world.Informer
	for _, o := range union(args) {
		switch {
		case o.hasMethod(known.ObjectMethod) && !known.IsAnyObject(o.typeName):
			informer := a.informerOf(factory, o.typeName)
			setResource(informer, o.typeName)
			informers = append(informers, informer)
		case o.kind == constant && o.typeName == "" && o.Name != "", o.Class == ir.Resource && o.IsGlobal():
			// Only the last word counts, since one resource can be spelled from different parts.
			name := ir.ShortName(o.Name[strings.LastIndexByte(o.Name, '/')+1:])
			informer := a.informerOf(factory, name)
			informer.Name, informer.Dynamic = name, true
			if o.kind == constant {
				informer.Plural = strings.ToLower(name)
			}
			informers = append(informers, informer)
		}
	}
	if informers == nil {
		informers = append(informers, a.informerOf(factory, ""))
	}
	var views objectSet
	for _, informer := range informers {
		if shape == known.Informer || informer.Dynamic || informer.Vague {
			a.add(world.Step{Kind: world.Register, Informer: informer})
		}
		views = views.with(a.viewOf(informer, shape))
	}
	return views
}

func (a *activation) start(o *object, action known.Action, stop *object) {
	informers := []*world.Informer{o.informer}
	if o.factory != nil {
		a.started[viewKey{factory: o.factory}], informers = true, o.factory.Informers
	}
	a.add(world.Step{Kind: world.Start, Informer: o.informer, Factory: o.factory, Deadline: stop.public()})
	for _, informer := range informers {
		a.started[viewKey{informer: informer}] = true
		for _, handler := range informer.Handlers {
			a.launchHandler(handler)
		}
	}
	if o.shape == known.Manager {
		a.startManager(o.factory)
	}
	if action == known.Run {
		a.add(world.Step{Kind: world.Serve})
	}
}

// A pendingHandler is what an informer will call once it runs.
type pendingHandler struct {
	functions objectSet
	// launches counts the starts that have launched it in launchedIn, which is the last entry point to have done so.
	launches   int
	launchedIn *world.Frame
}

// maxLaunches bounds the starts at which one entry point launches a handler. Only the first start to run does anything, and
// a program that starts its factory behind every getter would otherwise have each handler at each of them.
const maxLaunches = 8

func (a *activation) addHandler(informer *world.Informer, functions objectSet) *world.Handler {
	handler := &world.Handler{Informer: informer}
	a.handlers[handler] = &pendingHandler{functions: functions}
	handler.Added = a.add(world.Step{Kind: world.AddHandler, Informer: informer, Handler: handler})
	informer.Handlers = append(informer.Handlers, handler)
	if a.started[viewKey{informer: informer}] || a.started[viewKey{factory: informer.Factory}] {
		a.launchHandler(handler)
		return handler
	}
	here := a.here()
	a.finally = append(a.finally, func() {
		if a.handlers[handler].launches == 0 {
			here.runHandler(functions, world.Step{Kind: world.Offer, Via: world.Event, Handler: handler}, 0)
		}
	})
	return handler
}

func (a *activation) launchHandler(handler *world.Handler) {
	pending := a.handlers[handler]
	if pending.launchedIn != a.entry {
		pending.launchedIn, pending.launches = a.entry, 0
	}
	if pending.launches++; pending.launches > maxLaunches {
		return
	}
	here := a.here()
	a.later = append(a.later, func() {
		here.runHandler(pending.functions, world.Step{Kind: world.Launch, Via: world.Event, Handler: handler, Site: handler.Added}, 0)
	})
}

func (a *activation) runHandler(handlers objectSet, step world.Step, depth int) {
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

func (a *activation) runMethods(handler *object, step world.Step) {
	if handler.kind == function {
		a.callBack(handler, known.HandlerMethods, step)
		return
	}
	for _, method := range known.HandlerMethods {
		step.Later = known.HandlesChange(method)
		a.callBack(handler, []string{method}, step)
	}
}

func (a *activation) readCache(o *object, action known.Action, c call) {
	if o.informer != nil {
		kind := world.Get
		if action == known.List {
			kind = world.List
		}
		a.add(world.Step{Kind: kind, Informer: o.informer})
		return
	}
	a.readThrough(o, a.written(0), c.args[1:])
}
