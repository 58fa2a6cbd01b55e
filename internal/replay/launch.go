package replay

import (
	"slices"

	"github.com/startuplint/startuplint/internal/ir"
	"github.com/startuplint/startuplint/internal/known"
	"github.com/startuplint/startuplint/internal/world"
)

// launcher plays the calls that run functions on other goroutines, now or later.
func (a *activation) launcher(role known.Role, c call, receiver objectSet) ([]objectSet, bool) {
	switch role {
	case known.Launch:
		step := world.Step{Kind: world.Launch, Via: world.Callback}
		if len(receiver) > 0 {
			step.Object = receiver[0].public()
		}
		a.callValues(functionsIn(c.args), nil, step)
	case known.Enlist:
		// The first function is the task. The next one, if any, interrupts it.
		via := world.Callback
		for _, arg := range c.args {
			if len(functionsIn([]objectSet{arg})) > 0 {
				a.enlist(receiver, arg, via)
				via = world.Interrupt
			}
		}
	case known.RunEnlisted:
		for _, group := range receiver {
			a.launchTasks(group)
		}
		a.add(world.Step{Kind: world.Serve})
	case known.Handle:
		a.handle(c)
	case known.Serve:
		a.serve(c)
	case known.Collect:
		a.collect(c.args)
	}
	return nil, false
}

// A task is a function that runs when its group does.
type task struct {
	run      *object
	site     *world.Step
	via      world.Via
	launched bool
}

func (a *activation) enlist(groups, functions objectSet, via world.Via) {
	entry := a.entry
	for _, f := range functions {
		t := &task{run: f, via: via, site: &world.Step{Frame: a.frame, Ref: a.ref}}
		for _, group := range groups {
			group.tasks = append(group.tasks, t)
		}
		a.finally = append(a.finally, func() {
			if !t.launched && entry != nil {
				// Unseen code runs the group, at the earliest when the entry point has done its work.
				end := &activation{player: a.player, frame: entry, ops: t.site.Func().Ops, ref: t.site.Ref}
				before := len(entry.Steps)
				end.launchTask(t)
				for _, step := range entry.Steps[before:] {
					step.Ref, step.Site = world.ExitRef, t.site
				}
			}
		})
	}
}

func (a *activation) launchTasks(group *object) {
	for _, t := range group.tasks {
		a.launchTask(t)
	}
}

func (a *activation) launchTask(t *task) {
	t.launched = true
	a.callBack(t.run, []string{known.RunnableMethod}, world.Step{Kind: world.Launch, Via: t.via, Site: t.site})
}

// launchLater launches a callback from the current operation, but plays it when the entry point's objects are complete.
func (a *activation) launchLater(o *object, methods []string, step world.Step) {
	here := a.here()
	step.Kind = world.Launch
	a.later = append(a.later, func() { here.callBack(o, methods, step) })
}

func (a *activation) handle(c call) {
	routers, handlers := objectSet{a.typical(known.DefaultRouter)}, union(c.args)
	if c.target.Has(ir.Method) || !known.HasDefaultRouter(c.target.Name) {
		routers, handlers = c.args[0], union(c.args[1:])
	}
	routes := &keeper{parts: a.keepersIn(handlers)}
	a.reach(handlers, func(o *object) bool {
		isOwn := slices.Contains(handlers, o) && !o.Given && !o.foreign
		if !isOwn && !a.servesRequests(o) {
			return true
		}
		a.offerUnlessServed(o)
		site := &world.Step{Frame: a.frame, Ref: a.ref}
		routes.callbacks = append(routes.callbacks, &callback{run: o, site: site, via: world.Request, registered: true})
		return false
	})
	a.keep(routers, routes)
}

// serve launches the handlers among the arguments, and all that the routers and servers among them keep.
func (a *activation) serve(c call) {
	if c.step.Kind == world.Launch {
		a.inGoroutine(c, (*activation).serve)
		return
	}
	served := union(c.args)
	launched := map[*object]bool{}
	launch := func(cb *callback) {
		if !launched[cb.run] {
			launched[cb.run] = true
			a.launchCallback(cb, world.Request)
		}
	}
	launchKept := func(v objectSet) {
		for _, k := range a.keepersIn(v) {
			k.startedIn = a.entry
			for _, cb := range k.callbacks {
				launch(cb)
			}
		}
	}
	a.reach(served, func(o *object) bool {
		if a.servesRequests(o) {
			launch(&callback{run: o})
			return false
		}
		if known.IsConnectionHook(o.Name) {
			for _, hook := range o.contents.where(isFunction) {
				launch(&callback{run: hook})
			}
		}
		return !o.isPrivate() || slices.Contains(served, o)
	})
	if launchKept(served); len(launched) == 0 && known.HasDefaultRouter(c.target.Name) {
		launchKept(objectSet{a.typical(known.DefaultRouter)})
	}
	a.add(world.Step{Kind: world.Serve})
}

func (a *activation) collect(args []objectSet) {
	for _, collector := range spread(args) {
		callbacks := objectSet{collector}
		for _, f := range collector.fields {
			if f.Name == held {
				callbacks = callbacks.with(f.contents)
			}
		}
		for _, o := range callbacks {
			if o.kind == function || o.hasMethod(known.CollectMethod) && !o.foreign && !o.Given {
				a.launchLater(o, []string{known.CollectMethod}, world.Step{Via: world.Scrape})
			}
		}
	}
}
