package replay

import (
	"slices"
	"strings"

	"github.com/startuplint/startuplint/internal/ir"
	"github.com/startuplint/startuplint/internal/known"
	"github.com/startuplint/startuplint/internal/world"
)

// A keeper is a library's value as a holder of the program's callbacks, such as a router or a scheduler.
//
// The general rule for a library that no table describes: a callback runs from the moment that its keeper is started,
// or from its subscription if nothing starts the keeper. Any other callback is only offered, so it has no order.
type keeper struct {
	callbacks []*callback
	// parts are the keepers that this one has made or been given, such as route groups and options.
	parts []*keeper
	// startedIn is the entry point that has started the keeper, if any.
	startedIn *world.Frame
}

// A callback is a function, or an object behind an interface, that a library has been handed.
type callback struct {
	run  *object
	site *world.Step
	// via is Request for a route, and Notice for anything else.
	via world.Via
	// registered tells that it is the direct argument of a method, and no mere field of some options.
	registered bool
	// offers are the steps that stand for it until it is launched.
	offers   world.Steps
	launched bool
}

// keeperOf returns the keeper of a library's value, or nil for any other object.
func (p *player) keeperOf(o *object) *keeper {
	if o.kind != variable || p.Program.Home(o.typeName) != nil {
		return nil
	}
	if o.keeper == nil {
		o.keeper = &keeper{}
	}
	return o.keeper
}

// keepersIn returns the keepers that a value leads to, with their parts.
func (p *player) keepersIn(v objectSet) []*keeper {
	var all []*keeper
	seen := map[*keeper]bool{nil: true}
	add := func(k *keeper) {
		if !seen[k] {
			seen[k] = true
			all = append(all, k)
		}
	}
	p.reach(v, func(o *object) bool {
		if o.isPrivate() && !slices.Contains(v, o) {
			return false
		}
		add(o.keeper)
		return o.parent != nil || p.Program.Home(o.typeName) == nil
	})
	for i := 0; i < len(all); i++ {
		for _, part := range all[i].parts {
			add(part)
		}
	}
	return all
}

// receiverOf returns what a call acts on. A library's package stands in for the receiver of its functions.
func (a *activation) receiverOf(c call) objectSet {
	switch op := c.target; {
	case op.Name == "":
		return nil
	case !op.Has(ir.Method):
		return objectSet{a.typical(strings.TrimSuffix(op.Name, ir.ShortName(op.Name)))}
	case op.Has(ir.Dynamic), c.receiver != nil, len(c.args) == 0:
		return c.receiver
	}
	return c.args[0]
}

// handOver gives an unseen call its callbacks, and launches those that can run from now on.
func (a *activation) handOver(c call, callable objectSet) {
	name := ir.ShortName(c.target.Name)
	if len(callable) == 0 && !known.SaysRun(name) && !known.SaysStart(name) && name != known.ServeMethod {
		a.nest(c)
		return
	}
	receiver, given := a.receiverOf(c), &keeper{}
	direct := spread(c.args)
	for _, o := range callable {
		cb := a.newCallback(o, name)
		cb.registered = slices.Contains(direct, o)
		if cb.registered && known.SaysNotAtStart(name) {
			continue
		}
		given.callbacks = append(given.callbacks, cb)
		if a.subscribes(c, cb) {
			a.launchUnlessStarted(cb)
		}
	}
	a.typical(lastCall).keeper = given
	if c.target.Has(ir.Method) || !known.SaysMaker(name) {
		// What a constructor is given runs when its result is started, whatever else of its package runs already.
		a.keep(receiver, given)
	}
	if !known.SaysSubscribe(name) {
		a.nest(c) // to watch something is not to run it
	}
	switch {
	case c.target.Has(ir.Method) && name == known.ServeMethod:
		a.route(receiver)
	case known.SaysStart(name):
		a.startKeepers(receiver, func(*callback) bool { return c.target.Has(ir.Method) })
	case known.SaysRun(name):
		// Options hold the main function of a command or of an election, which is no answer to an event.
		a.startKeepers(receiver, func(cb *callback) bool { return cb.registered && !slices.Contains(given.callbacks, cb) })
	}
}

// newCallback offers an object to the unseen function of that name.
func (a *activation) newCallback(o *object, name string) *callback {
	cb := &callback{run: o, site: &world.Step{Frame: a.frame, Ref: a.ref}, via: world.Notice}
	if a.servesRequests(o) || known.SaysRoute(name) {
		cb.via = world.Request
	}
	before := len(a.frame.Steps)
	a.offer(o)
	cb.offers = slices.Clone(a.frame.Steps[before:]).Of(world.Offer)
	return cb
}

// subscribes reports whether a call asks a library that no table describes to call back from now on.
func (a *activation) subscribes(c call, cb *callback) bool {
	if c.target.Name == "" || c.target.Has(ir.Foreign) || a.Program.Home(c.target.Name) != nil {
		return false
	}
	name := ir.ShortName(c.target.Name)
	if c.target.Has(ir.Fallible) && known.SaysConnect(name) {
		return true // its options hold the handlers of what arrives
	}
	return cb.registered && (c.step.Kind == world.Launch || known.SaysSubscribe(name))
}

func (a *activation) launchUnlessStarted(cb *callback) {
	here := a.here()
	a.finally = append(a.finally, func() {
		if !cb.launched {
			here.runCallback(cb, world.Step{Kind: world.Launch, Via: cb.via})
		}
	})
}

// keep makes a keeper a part of the holders. One that runs already launches its callbacks at once.
func (a *activation) keep(holders objectSet, part *keeper) {
	for _, holder := range holders {
		k := a.keeperOf(holder)
		if k == nil || k == part {
			continue
		}
		k.parts = append(k.parts, part)
		if k.startedIn == nil || k.startedIn != a.entry {
			continue
		}
		part.startedIn = a.entry
		for _, cb := range part.callbacks {
			if cb.registered && !cb.launched {
				a.launchCallback(cb, cb.via)
			}
		}
	}
}

// nest lets the receiver of a method keep what its arguments keep, as a router does with a mounted one.
func (a *activation) nest(c call) {
	if !c.target.Has(ir.Method) {
		return
	}
	for _, o := range union(c.args) {
		if o.keeper != nil {
			a.keep(a.receiverOf(c), o.keeper)
		}
	}
}

// inherit lets the result of an unseen call keep what the call was given. It is a part of the receiver in its turn.
func (a *activation) inherit(result *object, op *ir.Op, args []objectSet) {
	if a.keeperOf(result) == nil {
		return
	}
	if op.Has(ir.Method) {
		a.keep(args[0], result.keeper)
		args = args[1:]
	}
	if handed := a.typical(lastCall).keeper; handed != nil && a.isHere(handed) {
		a.keep(objectSet{result}, handed)
	}
	for _, o := range spread(args) {
		if o.keeper != nil {
			a.keep(objectSet{result}, o.keeper)
		}
	}
}

// lastCall names the stand-in that keeps the callbacks of the latest unseen call until its result is made.
const lastCall = "(call)"

// isHere reports whether the keeper's callbacks were handed over by the current operation.
func (a *activation) isHere(k *keeper) bool {
	return len(k.callbacks) > 0 && k.callbacks[0].site.Frame == a.frame && k.callbacks[0].site.Ref == a.ref
}

// startKeepers launches the callbacks that a value keeps, if they are due.
func (a *activation) startKeepers(v objectSet, due func(*callback) bool) {
	for _, k := range a.keepersIn(v) {
		k.startedIn = a.entry
		for _, cb := range k.callbacks {
			if !cb.launched && due(cb) {
				a.launchCallback(cb, cb.via)
			}
		}
	}
}

// route plays a router's own ServeHTTP, which calls one of its handlers.
func (a *activation) route(routers objectSet) {
	for _, k := range a.keepersIn(routers) {
		for _, cb := range k.callbacks {
			if cb.via == world.Request {
				a.runCallback(cb, world.Step{Kind: world.Call, Via: world.Request})
			}
		}
	}
}

// launchCallback launches a callback from the current operation, but plays it when the entry point's objects are complete.
func (a *activation) launchCallback(cb *callback, via world.Via) {
	here := a.here()
	cb.launched = true
	a.later = append(a.later, func() { here.runCallback(cb, world.Step{Kind: world.Launch, Via: via}) })
}

// servedMethods returns the methods of a callback that its library calls: those of its interface, or else all that reflection finds.
func (a *activation) servedMethods(cb *callback) []string {
	methods := strings.Fields(cb.run.methods)
	if cb.site != nil && known.ServesEveryMethod(cb.site.Op().Name) {
		for _, method := range a.Program.Methods(cb.run.typeName) {
			if method.Is(ir.Exported) && method.Params == 3 {
				methods = append(methods, method.ShortName())
			}
		}
	}
	return methods
}

// runCallback links a callback to the current operation, in place of its offer.
func (a *activation) runCallback(cb *callback, step world.Step) {
	cb.launched, cb.run.served, step.Site = true, true, cb.site
	if len(cb.offers) == 1 {
		// Of several methods, the library may call one to set up for the others, so their offers stay.
		frame := cb.site.Frame
		frame.Steps = slices.DeleteFunc(slices.Clone(frame.Steps), func(s *world.Step) bool { return s == cb.offers[0] })
	}
	for _, result := range union(a.callBack(cb.run, slices.DeleteFunc(a.servedMethods(cb), known.SaysStop), step)) {
		if step.Via == world.Request && a.servesRequests(result) {
			// Middleware returns the handler that does its work.
			result.served = true
			a.callBack(result, []string{known.ServeMethod}, step)
		}
	}
}
