package replay

import (
	"slices"

	"github.com/startuplint/startuplint/internal/ir"
	"github.com/startuplint/startuplint/internal/known"
	"github.com/startuplint/startuplint/internal/world"
)

// A duty says how a manager calls back what one of its methods is given.
type duty struct {
	job     world.Job
	stage   world.Stage
	via     world.Via
	methods []string
}

var duties = map[known.Action]duty{
	known.AddReadyCheck: {world.ReadyCheck, world.Servers, world.Request, nil},
	known.AddLiveCheck:  {world.LiveCheck, world.Servers, world.Request, nil},
	known.AddEndpoint:   {world.Endpoint, world.Servers, world.Request, []string{known.ServeMethod}},
	known.AddWebhook:    {world.Webhook, world.Servers, world.Request, known.WebhookMethods},
	known.Watch:         {world.EventFilter, world.Leaders, world.Event, known.EventMethods},
	known.AddReconciler: {world.Reconciler, world.Leaders, world.Reconcile, known.ReconcileMethods},
}

func (a *activation) newTask(f *world.Factory, job world.Job, stage world.Stage) *world.Task {
	task := &world.Task{Job: job, Stage: stage, Added: a.add(world.Step{Kind: world.AddTask, Factory: f})}
	f.Tasks = append(f.Tasks, task)
	return task
}

// hand gives a manager a task, which it launches at once if it is running.
func (a *activation) hand(f *world.Factory, task *world.Task, launch func(*activation)) *managedTask {
	m, t := a.managerOf(f), &managedTask{Task: task, launch: launch}
	m.tasks = append(m.tasks, t)
	if m.startedIn != nil && m.startedIn == a.entry {
		a.launchLate(f, t)
	}
	return t
}

// addTasks plays a method that hands a manager some of the program's code.
func (a *activation) addTasks(f *world.Factory, action known.Action, args []objectSet) {
	if action == known.AddRunnable {
		for _, runnable := range union(args) {
			a.addRunnable(f, runnable)
		}
		return
	}
	d := duties[action]
	callees := a.calleesIn(union(args), d)
	if len(callees) == 0 && d.stage != world.Servers {
		return
	}
	a.addCallees(f, d, callees)
}

func (a *activation) addCallees(f *world.Factory, d duty, callees []callee) {
	task := a.newTask(f, d.job, d.stage)
	step := world.Step{Via: d.via, Site: task.Added}
	if d.via == world.Event {
		// The controller has a handler of its own around these functions, and waits for it.
		step.Handler = &world.Handler{Informer: &world.Informer{Factory: f}, Added: task.Added, Escaped: true}
	}
	run := func(from *activation, kind world.StepKind) {
		for _, c := range callees {
			step.Kind, step.Later = kind, d.via == world.Event && known.IsLaterEvent(c.name)
			c.served = true
			from.callBack(c.object, c.methods, step)
		}
	}
	t := a.hand(f, task, func(from *activation) {
		here := from.here()
		a.later = append(a.later, func() { run(here, world.Launch) })
	})
	here := a.here()
	a.finally = append(a.finally, func() {
		if !t.launched {
			run(here, world.Offer)
		}
	})
}

// A callee is a function, or one method of an object, that a manager calls.
type callee struct {
	*object
	methods []string
	// name is the method's, or that of the field which holds the function.
	name string
}

// calleesIn looks through the library's own structs for what a duty calls. Whatever else they hold escapes.
func (a *activation) calleesIn(v objectSet, d duty) (callees []callee) {
	var others objectSet
	fields := map[*object]string{}
	a.reach(v, func(o *object) bool {
		isOwn := a.Program.Home(o.typeName) != nil
		switch {
		case o.kind == function && !isOwn && d.calls(o, fields[o]):
			callees = append(callees, callee{o, nil, fields[o]})
		case o.kind == view, o.kind == function && !isOwn:
			others = append(others, o)
		case isOwn:
			methods := a.methodsOf(o, d)
			if methods == nil && !o.hasMethod(known.ObjectMethod) {
				others = append(others, o)
			}
			callees = append(callees, methods...)
		default:
			for _, inner := range o.contents {
				fields[inner] = o.Name
			}
			return !o.Given
		}
		return false
	})
	a.escape(others, true)
	return callees
}

// calls reports whether a function in the named field, or in none, is one that the duty is about.
func (d duty) calls(function *object, field string) bool {
	switch d.job {
	case world.Reconciler:
		return field == "" || field == known.ReconcilerField
	case world.EventFilter:
		return known.IsEventFilter(function.typeName)
	}
	return true
}

// methodsOf returns the duty's methods by which an interface has held the object. An API type can be its own webhook.
func (a *activation) methodsOf(o *object, d duty) (callees []callee) {
	for _, method := range d.methods {
		admitsItself := d.job == world.Webhook && o.hasMethod(known.ObjectMethod) && a.lookup(o.typeName+"."+method) != nil
		if o.hasMethod(method) || admitsItself {
			callees = append(callees, callee{o, []string{method}, method})
		}
	}
	return callees
}

func (a *activation) addRunnable(f *world.Factory, runnable *object) {
	if runnable.typeName == known.ServerType {
		a.addServer(f, runnable)
		return
	}
	if a.hookServers[runnable] != nil {
		a.adoptHooks(f, runnable)
		return
	}
	task := a.newTask(f, world.Runnable, world.Leaders)
	if runnable.kind == view && runnable.factory != nil {
		a.addCache(f, task, runnable)
		return
	}
	if a.answers(runnable, known.LeadMethod) == ir.IsZero {
		task.Stage = world.Runnables
	}
	if cache := a.cacheOf(runnable); cache != nil {
		task.Stage, task.Cache = world.Caches, cache
	}
	if runnable.kind == variable && a.Program.Home(runnable.typeName) == nil {
		a.escape(objectSet{runnable}, true)
		return
	}
	group := a.newObject(object{})
	a.enlist(objectSet{group}, objectSet{runnable}, world.Callback)
	a.hand(f, task, func(from *activation) { from.launchTasks(group) })
}

// addServer plays the library's runnable around an HTTP server.
func (a *activation) addServer(f *world.Factory, server *object) {
	serve := call{target: &a.ops[a.ref], args: []objectSet{{server}}}
	a.hand(f, a.newTask(f, world.Endpoint, world.Servers), func(from *activation) { from.serve(serve) })
}

// addCache hands a manager a cache or a cluster of the library's own.
func (a *activation) addCache(f *world.Factory, task *world.Task, cache *object) {
	task.Stage, task.Cache = world.Runnables, cache.factory
	if cache.shape == known.Manager {
		task.Stage = world.Caches
	}
	t := a.hand(f, task, func(from *activation) {
		launch := call{step: world.Step{Kind: world.Launch, Via: world.Callback, Site: task.Added}}
		from.inGoroutine(launch, func(inner *activation, _ call) { inner.start(cache, known.Run, nil) })
	})
	here := a.here()
	a.finally = append(a.finally, func() {
		if !t.launched {
			here.escape(objectSet{cache}, false)
		}
	})
}

// cacheOf returns the cache that a runnable's GetCache method gives, or nil.
func (a *activation) cacheOf(runnable *object) *world.Factory {
	views := a.embeddedViews(objectSet{runnable})
	if fn := a.lookup(runnable.typeName + "." + known.CacheMethod); fn != nil {
		views = viewsIn(a.callBack(runnable, []string{known.CacheMethod}, world.Step{Via: world.Callback}))
	} else {
		views = slices.DeleteFunc(views, func(o *object) bool { return o.shape != known.Manager })
	}
	if len(views) != 1 {
		return nil
	}
	return views[0].factory
}

// answers returns the truth of what an object's method always returns.
func (a *activation) answers(o *object, method string) ir.Truth {
	fn := a.lookup(o.typeName + "." + method)
	if fn == nil || len(fn.Returns()) != 1 || len(fn.Results) != 1 {
		return ir.Unknown
	}
	return fn.Truth(fn.Ops[fn.Returns()[0]].Args[0])
}
