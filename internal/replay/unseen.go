package replay

import (
	"cmp"
	"slices"
	"strings"

	"github.com/startuplint/startuplint/internal/ir"
	"github.com/startuplint/startuplint/internal/known"
	"github.com/startuplint/startuplint/internal/world"
)

// unseen plays a call to code without a summary. It may call back, and it may start or wait for what it is given.
func (a *activation) unseen(c call) {
	if c.step.Kind == world.Offer || c.step.Via == world.Event {
		return
	}
	a.add(world.Step{Kind: world.Unseen})
	given := union(c.args)
	a.handOver(c, a.surrender(given))
}

func (p *player) hold(holders, v objectSet) {
	if len(v) == 0 {
		return
	}
	for _, place := range p.fields(holders, held) {
		place.contents = place.contents.with(v)
	}
}

// unknownResult makes the first result of an unseen call. It may wrap the arguments, as middleware wraps a handler.
func (a *activation) unknownResult(op *ir.Op, args []objectSet) objectSet {
	if op.Number == 0 {
		return nil
	}
	result := single(a.given(op, 0))
	for _, o := range result {
		a.inherit(o, op, args)
	}
	return result
}

func (p *player) servesRequests(o *object) bool {
	if o.kind == function {
		fn := p.lookup(o.closure.Name)
		return fn != nil && fn.Duty == known.ServesRequests
	}
	return o.hasMethod(known.ServeMethod) && p.Program.Home(o.typeName) != nil
}

func (o *object) hasMethod(name string) bool {
	return slices.Contains(strings.Fields(o.methods), name)
}

// escape gives unseen code all that it can reach from a value.
func (a *activation) escape(v objectSet, callBack bool) {
	for _, o := range a.surrender(v) {
		if callBack {
			a.offer(o)
		}
	}
}

// surrender marks the informers and the exported fields that unseen code can reach from a value. It returns what that
// code can call: functions, and objects that an interface holds.
func (a *activation) surrender(v objectSet) (callable objectSet) {
	a.reach(v, func(o *object) bool {
		switch {
		case o.isPrivate() && !slices.Contains(v, o), o.Name == held:
			return false
		case o.kind == view:
			a.markEscaped(o)
			if f := o.factory; f != nil && f.Escaped && a.started[viewKey{factory: f}] {
				f.EscapedRunning = true
			}
		case o.kind == function && o.closure.Has(ir.Dynamic) && slices.ContainsFunc(union(o.bindings), isView):
			for _, receiver := range union(o.bindings) {
				a.markEscaped(receiver)
			}
		case o.kind == function || o.methods != "" && !o.Given:
			callable = append(callable, o)
		}
		if o.kind == variable && o.parent == nil && strings.TrimSpace(o.methods) == "" {
			// It may be a decoder's target.
			for _, f := range o.fields {
				f.Leaked = f.Leaked || f.Exported()
			}
		}
		return true
	})
	return callable
}

func isView(o *object) bool { return o.kind == view }

// markEscaped notes that the current operation hands unseen code what a view gives control of.
func (a *activation) markEscaped(o *object) {
	o.markReached(func(escaped, _ *bool) { *escaped = true })
	here := &world.Step{Frame: a.frame, Ref: a.ref, Kind: world.Unseen}
	if f := o.factory; f != nil && f.Escaped {
		f.EscapedAt = cmp.Or(f.EscapedAt, here)
	}
	if o.informer == nil {
		return
	}
	for _, informer := range append([]*world.Informer{o.informer}, o.informer.Covers...) {
		if informer.Escaped {
			informer.EscapedAt = cmp.Or(informer.EscapedAt, here)
		}
	}
}

// markReached applies mark to the Escaped and Exposed flags of what a view gives control of.
// A lister or a store gives none: its holder can neither start the informer nor wait for it.
func (o *object) markReached(mark func(escaped, exposed *bool)) {
	switch {
	case o.kind != view, o.shape == known.Lister, o.shape == known.Indexer, o.shape == known.CachedClient:
	case o.handler != nil:
		o.handler.Escaped = true
		mark(&o.informer.Escaped, &o.informer.Exposed)
	case o.informer != nil:
		mark(&o.informer.Escaped, &o.informer.Exposed)
		for _, covered := range o.informer.Covers {
			mark(&covered.Escaped, &covered.Exposed)
		}
	default:
		mark(&o.factory.Escaped, &o.factory.Exposed)
	}
}

// offer lets unseen code call a function, or the methods through which an interface holds an object.
func (a *activation) offer(o *object) {
	if a.servesRequests(o) {
		a.offerUnlessServed(o)
		return
	}
	a.escapeResults(a.callBack(o, strings.Fields(o.methods), world.Step{Kind: world.Offer, Via: world.Callback}))
}

// escapeResults gives unseen code what its callbacks return.
func (a *activation) escapeResults(results []objectSet) {
	a.escape(union(results), false)
}

func (a *activation) offerUnlessServed(o *object) {
	here := a.here()
	a.finally = append(a.finally, func() {
		if !o.served {
			here.callBack(o, strings.Fields(o.methods), world.Step{Kind: world.Offer, Via: world.Request})
		}
	})
}

// here returns a handle with which steps can be added to the current operation later.
func (a *activation) here() *activation {
	return &activation{player: a.player, frame: a.frame, ops: a.ops, ref: a.ref}
}

// callBack calls a function, or the named methods of an object, as a library would.
func (a *activation) callBack(o *object, methods []string, step world.Step) []objectSet {
	if o.kind == function && a.Program.Home(o.typeName) == nil || o.kind == function && len(methods) == 0 {
		results, _ := a.callValues(objectSet{o}, nil, step)
		return results
	}
	var all objectSet
	if o.kind != view && a.Program.Home(o.typeName) == nil {
		return nil
	}
	for _, method := range methods {
		c := call{target: &ir.Op{Kind: ir.Closure}, args: []objectSet{nil}, step: step}
		results, _ := a.invokeOn(o, o.typeName, method, c, 1)
		all = all.with(union(results))
	}
	return []objectSet{all}
}

// withGivenArguments fills the parameters that unseen code supplies. The same objects serve every call of a function,
// so that its frames are shared.
func (p *player) withGivenArguments(fn *ir.Func, args []objectSet) []objectSet {
	filled := make([]objectSet, max(len(args), int(fn.Params)))
	copy(filled, args)
	for i := range fn.Ops {
		op := &fn.Ops[i]
		if op.Kind != ir.Param {
			break
		}
		if op.Number >= int64(fn.Params) || len(filled[op.Number]) > 0 {
			continue
		}
		key := constantKey{op.Number, fn.ID}
		if _, ok := p.constants[key]; !ok {
			p.constants[key] = p.givenArgument(op)
		}
		filled[op.Number] = single(p.constants[key])
	}
	return filled
}

func (p *player) givenArgument(op *ir.Op) *object {
	if op.Class == ir.Pointer && op.Has(ir.Tracked) && p.Program.Home(op.Type) != nil {
		return p.typical(op.Type)
	}
	return p.given(op, 0)
}

// isOutOfSight reports whether other code can reach the variable by a way that the replay does not follow.
func (o *object) isOutOfSight() bool { return o.Given && o.depth > 0 }

// loseSight gives up on the informers in a value, since whoever finds it next may start them or wait for them.
func (p *player) loseSight(v objectSet) {
	p.reach(v, func(o *object) bool {
		o.expose(nil)
		return o.holdsView
	})
}

// giveUp treats the informers in a value as handed to unseen code while running.
func (p *player) giveUp(v objectSet) {
	p.reach(v, func(o *object) bool {
		o.markReached(func(escaped, _ *bool) { *escaped = true })
		if o.factory != nil {
			o.factory.EscapedRunning, o.factory.Lost = true, true
		}
		return o.holdsView
	})
}
