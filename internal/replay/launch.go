package replay

import (
	"slices"
	"strings"

	"github.com/startuplint/startuplint/internal/ir"
	"github.com/startuplint/startuplint/internal/known"
)

// launcher plays the calls that run functions on other goroutines, now or later.
func (a *activation) launcher(role known.Role, c call, receiver Value) ([]Value, bool) {
	switch role {
	case known.Launch:
		step := Step{Kind: Launch, Via: Callback}
		if len(receiver) > 0 {
			step.Object = receiver[0]
		}
		a.callValues(functionsIn(c.args), nil, step)
	case known.Enlist:
		// Only the first function is the task. The next one, if any, interrupts it.
		if i := slices.IndexFunc(c.args, func(v Value) bool { return len(functionsIn([]Value{v})) > 0 }); i >= 0 {
			a.enlist(receiver, c.args[i])
		}
	case known.RunEnlisted:
		for _, group := range receiver {
			a.launchTasks(group)
		}
		a.add(Step{Kind: Serve})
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
	run      *Object
	site     *Step
	launched bool
}

func (a *activation) enlist(groups, functions Value) {
	entry := a.entry
	for _, f := range functions {
		t := &task{run: f, site: &Step{Frame: a.frame, Ref: a.ref}}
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
					step.Ref, step.Site = last, t.site
				}
			}
		})
	}
}

func (a *activation) launchTasks(group *Object) {
	for _, t := range group.tasks {
		a.launchTask(t)
	}
}

func (a *activation) launchTask(t *task) {
	t.launched = true
	a.callBack(t.run, []string{known.RunnableMethod}, Step{Kind: Launch, Via: Callback, Site: t.site})
}

// launchLater launches a callback from the current operation, but plays it when the entry point's objects are complete.
func (a *activation) launchLater(o *Object, methods []string, step Step) {
	here := a.here()
	step.Kind = Launch
	a.later = append(a.later, func() { here.callBack(o, methods, step) })
}

func (a *activation) handle(c call) {
	routers, handlers := Value{a.typical(known.DefaultRouter)}, union(c.args)
	if c.target.Has(ir.Method) || !strings.HasPrefix(c.target.Name, known.HTTPPrefix) {
		routers, handlers = c.args[0], union(c.args[1:])
	}
	a.hold(routers, handlers)
	a.reach(handlers, func(o *Object) bool {
		if slices.Contains(handlers, o) && !o.Given && !o.foreign || a.servesRequests(o) {
			o.handled = &Step{Frame: a.frame, Ref: a.ref}
			a.offerUnlessServed(o)
			return false
		}
		return true
	})
}

func (a *activation) serve(c call) {
	if c.step.Kind == Launch {
		a.inGoroutine(c, (*activation).serve)
		return
	}
	found := false
	launch := func(o *Object) bool {
		if o.handled == nil && !a.servesRequests(o) {
			return !o.isPrivate()
		}
		found, o.served = true, true
		a.launchLater(o, strings.Fields(o.methods), Step{Via: Request, Site: o.handled})
		return false
	}
	if a.reach(union(c.args), launch); !found && strings.HasPrefix(c.target.Name, known.HTTPPrefix) {
		a.reach(Value{a.typical(known.DefaultRouter)}, launch)
	}
	a.add(Step{Kind: Serve})
}

func (a *activation) collect(args []Value) {
	for _, collector := range spread(args) {
		callbacks := Value{collector}
		for _, f := range collector.fields {
			if f.Name == held {
				callbacks = callbacks.with(f.contents)
			}
		}
		for _, o := range callbacks {
			if o.kind == function || o.hasMethod(known.CollectMethod) && !o.foreign && !o.Given {
				a.launchLater(o, []string{known.CollectMethod}, Step{Via: Scrape})
			}
		}
	}
}
