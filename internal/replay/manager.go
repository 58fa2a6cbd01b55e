package replay

import (
	"slices"

	"github.com/startuplint/startuplint/internal/ir"
	"github.com/startuplint/startuplint/internal/known"
	"github.com/startuplint/startuplint/internal/world"
)

// A manager is what a controller-runtime manager has been handed so far.
type manager struct {
	tasks []*managedTask
	// clients holds the settings of the clients that read from its cache.
	clients map[*object]*clientSettings
	// startedIn is the last entry point that has started it.
	startedIn *world.Frame
}

// A managedTask is a task with the way to set it going from some operation.
type managedTask struct {
	*world.Task
	launch   func(from *activation)
	launched bool
}

func (p *player) managerOf(f *world.Factory) *manager {
	if p.managers == nil {
		p.managers = map[*world.Factory]*manager{}
	}
	if p.managers[f] == nil {
		p.managers[f] = &manager{clients: map[*object]*clientSettings{}}
	}
	return p.managers[f]
}

// managerCall plays the functions of controller-runtime.
func (a *activation) managerCall(role known.Role, c call) ([]objectSet, bool) {
	switch role {
	case known.NewClient:
		return a.newClient(c)
	case known.Upsert:
		a.upsert(c)
	case known.NewController:
		return a.newBuilder(c, known.Controller, known.AddReconciler)
	case known.NewWebhook:
		return a.newBuilder(c, known.Webhooks, known.AddWebhook)
	case known.NewSource:
		return []objectSet{a.newSource(c)}, true
	}
	return nil, false
}

// newBuilder returns a view of the manager among the arguments, and hands it what the others hold.
func (a *activation) newBuilder(c call, shape known.Shape, action known.Action) ([]objectSet, bool) {
	isManager := func(v objectSet) bool { return len(a.managersIn(v)) > 0 }
	i := slices.IndexFunc(c.args, isManager)
	if i < 0 {
		a.unseen(c)
		return nil, false
	}
	var views objectSet
	for _, f := range a.managersIn(c.args[i]) {
		views = views.with(a.viewOfFactory(f, shape))
		a.addTasks(f, action, c.args[i+1:])
	}
	return []objectSet{views, nil}, true
}

// managersIn returns the managers that a value is, or embeds.
func (a *activation) managersIn(v objectSet) (managers []*world.Factory) {
	for _, o := range a.embeddedViews(v) {
		if o.shape == known.Manager {
			managers = append(managers, o.factory)
		}
	}
	return managers
}

// embeddedViews returns the views that a value is, or has its methods from.
func (a *activation) embeddedViews(v objectSet) objectSet {
	for range maxNesting {
		for _, o := range v {
			for _, embedded := range a.Program.Embedded(o.typeName) {
				if o.kind == variable && embedded.Indirect {
					v = v.with(a.field(o, embedded.Name).holdings())
				}
			}
		}
	}
	return viewsIn([]objectSet{v})
}

// newSource notes that a controller watches a cache, and returns the source's handler and predicates.
func (a *activation) newSource(c call) objectSet {
	for _, cache := range viewsIn(c.args) {
		if cache.factory != nil {
			a.newTask(cache.factory, world.Source, world.Leaders)
		}
	}
	return slices.DeleteFunc(a.alias(c.args), isView)
}

// startManager launches a manager's tasks, stage by stage. Those that follow the caches go in a frame behind the waits.
func (a *activation) startManager(f *world.Factory) {
	m := a.managerOf(f)
	m.startedIn = a.entry
	from, tasks := a, slices.Clone(m.tasks)
	for stage := world.Servers; stage <= world.Leaders; stage++ {
		if stage == world.Runnables {
			from = a.behindCaches(f)
		}
		for _, t := range tasks {
			if t.Stage == stage {
				t.launched = true
				t.launch(from)
			}
		}
	}
}

// launchLate launches a task that a running manager is handed. Only the task waits for the caches, not the caller.
func (a *activation) launchLate(f *world.Factory, t *managedTask) {
	if t.launched = true; t.Stage < world.Runnables {
		t.launch(a)
		return
	}
	launch := call{step: world.Step{Kind: world.Launch, Via: world.Callback}}
	a.inGoroutine(launch, func(inner *activation, _ call) { t.launch(inner.behindCaches(f)) })
}

// behindCaches returns a place that comes after a manager's wait for its own cache and for those that it was handed.
func (a *activation) behindCaches(f *world.Factory) *activation {
	at := a.behindWaitFor(f)
	for _, t := range a.managerOf(f).tasks {
		if t.Stage == world.Caches && t.Cache != nil {
			at = at.behindWaitFor(t.Cache)
		}
	}
	return at
}

func (a *activation) behindWaitFor(f *world.Factory) *activation {
	inner := a.here()
	inner.frame = &world.Frame{World: a.World, Func: a.frame.Func}
	inner.frame.Callers = world.Steps{a.add(world.Step{Kind: world.Call, Via: world.Callback, Callee: inner.frame, Factory: f})}
	return inner
}

// awaitPicked adds the wait of GetInformer, which blocks only once its cache has started.
func (a *activation) awaitPicked(f *world.Factory, informers objectSet) {
	if a.declinesToBlock() {
		return
	}
	here, started := a.here(), a.started[viewKey{factory: f}]
	a.later = append(a.later, func() {
		// A goroutine is played where it is launched, which may be long before it gets here.
		if started || isOffMainLine(here.frame) {
			for _, informer := range informers {
				here.addSync(world.WaitSync, informer, nil)
			}
		}
	})
}

// declinesToBlock reports whether the current call is given an option that keeps it from waiting.
func (a *activation) declinesToBlock() (declines bool) {
	fn := a.frame.Func
	fn.Sources(a.ops[a.ref].Args, func(ref ir.Ref) bool {
		op := &a.ops[ref]
		if op.Kind == ir.Call && op.Name == known.BlockOption {
			declines = declines || fn.Truth(op.Args[0]) == ir.IsZero
		}
		return op.Class == ir.Slice || op.Kind == ir.Alloc
	})
	return declines
}

// isOffMainLine reports whether a frame that has been played runs on a goroutine, or in a callback of unseen code.
func isOffMainLine(frame *world.Frame) bool {
	for above := range world.Above(world.Steps{{Frame: frame}}, world.IsCall) {
		if above.Callers.Any(world.Is(world.Launch, world.Offer)) {
			return true
		}
	}
	return false
}
