package caches

import (
	"cmp"
	"slices"
	"sync"

	"github.com/startuplint/startuplint/internal/ir"
	"github.com/startuplint/startuplint/internal/known"
	"github.com/startuplint/startuplint/internal/order"
	"github.com/startuplint/startuplint/internal/world"
)

// A Derived is a map, a list, a counter or a store that the program builds from an informer's events. It is a cache too,
// and is complete only once every object of the first list has been worked on.
type Derived struct {
	State
	Cache *Cache
	// Handler gets the events, and Write adds to the state.
	Handler *world.Handler
	Write   *world.Step
	// Queued tells that a worker builds the state, from what the handler sends it.
	Queued bool

	// building holds the frames of the handler or the worker.
	building map[*world.Frame]bool
	// ready is shared by all that the same frames build.
	ready func() *order.Readiness
}

// A Deriver finds derived state. Many informers share one handler or one queue, whose code it looks through only once.
type Deriver struct {
	handlers map[handlerKey]bool
	queues   map[*world.Object]bool
}

// A handlerKey names some code, and the operation that adds it as a handler.
type handlerKey struct {
	first *world.Frame
	added *ir.Op
}

// NewDeriver returns a Deriver for one world.
func NewDeriver() *Deriver { return &Deriver{map[handlerKey]bool{}, map[*world.Object]bool{}} }

// From returns the state that an informer's handlers, and the workers that they feed, build from the first list.
func (r *Deriver) From(c *Cache) (all []*Derived) {
	for _, handler := range c.Handlers {
		first := calleesOf(handler.Steps.Of(world.Launch, world.Offer).Where(func(run *world.Step) bool { return !run.Later }))
		if len(first) == 0 || c.Graph.Spent(handler.Added) {
			continue
		}
		key := handlerKey{first[0], handler.Added.Op()}
		if r.handlers[key] {
			continue
		}
		r.handlers[key] = true
		if isInline(handler) || !isAskedUnseen(handler) {
			pattern := Derived{Cache: c, Handler: handler, building: framesOf(StepsOf(handler))}
			all = append(all, pattern.builtBy(stepsIn(first))...)
		}
		steps := stepsIn(r.newWorkers(handler))
		all = append(all, Derived{Cache: c, Handler: handler, Queued: true, building: framesOf(steps)}.builtBy(steps)...)
	}
	return all
}

func calleesOf(runs world.Steps) (frames []*world.Frame) {
	for _, run := range runs {
		frames = append(frames, run.Callee)
	}
	return frames
}

// newWorkers returns the frames that take from those of a handler's queues which no other handler has led to.
func (r *Deriver) newWorkers(handler *world.Handler) (workers []*world.Frame) {
	for _, take := range takesFrom(handler) {
		if !r.queues[take.Object] {
			workers = append(workers, take.Frame)
		}
	}
	for _, queue := range QueuesOf(handler) {
		r.queues[queue] = true
	}
	return workers
}

// isInline reports whether a handler is given to its informer's constructor. The informer then has not synced until
// the handler has seen the first list.
func isInline(handler *world.Handler) bool {
	return handler.Added.Siblings().Any(world.Is(world.Create))
}

// isAskedUnseen reports whether code that is out of sight may wait for a handler.
func isAskedUnseen(handler *world.Handler) bool {
	return handler.Escaped && (handler.Informer.Escaped || len(syncsOf(handler)) == 0)
}

func syncsOf(handler *world.Handler) world.Steps {
	return handler.Steps.Of(world.WaitSync, world.TestSync)
}

// takesFrom returns the steps that take what a handler enqueues or sends.
func takesFrom(handler *world.Handler) (takes world.Steps) {
	for _, queue := range QueuesOf(handler) {
		if queue != nil {
			takes = append(takes, queue.Steps.Of(world.Dequeue, world.Await)...)
		}
	}
	return takes
}

func stepsIn(frames []*world.Frame) (steps world.Steps) {
	world.Below(func(s *world.Step) bool {
		steps = append(steps, s)
		return s.Kind == world.Call
	}, frames...)
	return steps
}

func framesOf(steps world.Steps) map[*world.Frame]bool {
	frames := map[*world.Frame]bool{}
	for _, step := range steps {
		frames[step.Frame] = true
	}
	return frames
}

// builtBy returns a copy of the pattern for each variable and store that the steps add to.
func (d Derived) builtBy(steps world.Steps) (all []*Derived) {
	d.Cache.Graph.Charge(len(steps))
	d.ready = sync.OnceValue(d.readiness)
	seen := map[*world.Step]bool{}
	for _, write := range steps.Of(world.Write, world.Fill) {
		if seen[write] || d.Queued && !isLasting(write.Object) || !Fills(write) {
			continue
		}
		if !Adds(write) && !d.isSnapshot(write) {
			continue
		}
		state := d
		state.State, state.Write = StateOf(write), write
		if Adds(write) {
			state.Writes = state.Writes.Where(Adds)
		}
		for _, other := range state.Writes {
			seen[other] = true
		}
		// What is allocated for one event belongs to its object, and nobody sees it before that event.
		if state.Made != nil && d.building[state.Made.Frame] {
			continue
		}
		if !d.Queued || state.isWorkersTable() {
			all = append(all, &state)
		}
	}
	return all
}

// isWorkersTable reports whether a worker alone fills a collection that starts empty. A worker runs most of a
// program, so most of what it writes says nothing about the first list.
func (d *Derived) isWorkersTable() bool {
	if !d.StartsEmpty() || d.Writes.Any(func(write *world.Step) bool { return !d.building[write.Frame] }) {
		return false
	}
	v := d.Variable
	if v == nil {
		return true
	}
	isSyncMap := v.Class == ir.Struct && d.Write.Op().Role == known.Update
	return v.Class == ir.Map || isSyncMap || d.isSnapshot(d.Write)
}

// isLasting reports whether a variable is a field or a package variable. Nil stands for a store, which is as good.
func isLasting(v *world.Object) bool { return v == nil || v.IsGlobal() || v.Parent != nil }

// isSnapshot reports whether a worker replaces a whole collection, with what it has made of the events so far.
func (d *Derived) isSnapshot(write *world.Step) bool {
	if class := write.Op().Class; !d.Queued || class != ir.Map && class != ir.Slice {
		return false
	}
	return write.Operand() == ir.None || !write.Func().IsEmptyCollection(write.Operand())
}

// HasRegistration reports whether the handler has a HasSynced of its own, as it has from client-go v0.27 on.
func (d *Derived) HasRegistration() bool {
	return d.Handler.Added.Op().Has(ir.Tuple) && !isInline(d.Handler)
}

// EarlyUses returns the reads that can come while the first list is still being worked on.
func (d *Derived) EarlyUses() []order.Use {
	graph := d.Cache.Graph
	fillers := world.Above(d.Writes, world.IsCall)
	reads := d.Reads.Where(func(read *world.Step) bool {
		if d.building[read.Frame] || fillers[read.Frame] && !Claims(read) {
			return false
		}
		return IsHeeded(read) && !isKeyedBySibling(read)
	})
	if len(reads) == 0 {
		return nil
	}
	filled := graph.AfterCalling(d.Writes)
	if CanFollow(filled, d.Handler.Added) {
		return nil
	}
	// What the handler enqueues or signals comes after its own write.
	handedOver, underWay := graph.After(takesFrom(d.Handler)), d.underWay()
	probed := sync.OnceValue(d.isProbed)
	// A program that asks whether the handler has synced, and polls before the use, has most likely joined the two.
	isAsked := d.Handler.Steps.Any(world.Is(world.TestSync)) && d.HasRegistration()
	polled := sync.OnceValue(func() *order.Order { return graph.After(graph.Steps(world.Poll)) })
	isIndependent := func(use *world.Path) bool {
		if !underWay(use) || HandlerOf(use) != nil || use.Has(atShutdown) {
			return true
		}
		if use.IsRequest() && probed() || isAsked && use.Has(polled().Covers) {
			return true
		}
		if !use.IsRequest() && !Adds(d.Write) {
			return true
		}
		if d.Queued && QueueOf(use) != nil {
			return true // a worker's turn comes again with the next event
		}
		// A reader does not depend on the events if it adds to the state itself, or something has filled it already.
		fillsToo := use.Local().Any(func(s *world.Step) bool { return fillers[s.Frame] && s.Frame != use.Scope && !s.Outside() })
		if fillsToo && !Claims(use.Step) {
			return true
		}
		return use.Has(filled.Covers) || use.Has(handedOver.Covers)
	}
	// Asking for the order costs far more than these tests do.
	dependent := slices.DeleteFunc(graph.Paths(reads), isIndependent)
	reads = reads.Where(func(read *world.Step) bool {
		return slices.ContainsFunc(dependent, func(use *world.Path) bool { return use.Step == read })
	})
	if len(reads) == 0 {
		return nil
	}
	return slices.DeleteFunc(d.ready().Uses(reads), func(use order.Use) bool { return use.Verdict != order.Early || isIndependent(use.Path) })
}

// readiness orders what waits for the handler, or for a sign from the code that builds the state.
func (d *Derived) readiness() *order.Readiness {
	var promise order.Promise
	switch {
	case d.Queued:
		// No library tells when a queue's first items are done.
	case d.HasRegistration():
		promise.Waits, promise.Tests = d.Handler.Steps.Of(world.WaitSync), d.Handler.Steps.Of(world.TestSync)
	default:
		promise.Waits = d.Cache.Waits
	}
	promise.Waits, promise.Starts = slices.Concat(promise.Waits, d.looksAtSigns()), d.Cache.Starts
	return d.Cache.Graph.Readiness(promise)
}

// looksAtSigns returns the steps at which other code asks how far the work has come.
func (d *Derived) looksAtSigns() (looks world.Steps) {
	signs := map[*world.Object]bool{}
	for frame := range d.building {
		for _, sign := range frame.Steps.Where(isSign) {
			signs[sign.Object] = true
		}
	}
	for sign := range signs {
		if sign != nil {
			looks = append(looks, sign.Steps.Of(world.Read, world.Await).Where(func(s *world.Step) bool { return !d.building[s.Frame] })...)
		}
	}
	slices.SortFunc(looks, func(a, b *world.Step) int { return cmp.Or(a.Frame.Number()-b.Frame.Number(), int(a.Ref-b.Ref)) })
	return looks
}

// isProbed reports whether a request asks how far the work has come, as a readiness probe does.
func (d *Derived) isProbed() bool {
	asks := d.looksAtSigns()
	if !d.Queued {
		asks = slices.Concat(asks, syncsOf(d.Handler))
	}
	if !d.Queued && !d.HasRegistration() {
		asks = slices.Concat(asks, d.Cache.Syncs)
	}
	return slices.ContainsFunc(d.Cache.Graph.Paths(asks), (*world.Path).IsRequest)
}

// isSign reports whether a step tells other goroutines how far the work has come: it sets a flag or closes a channel.
func isSign(step *world.Step) bool {
	if step.Kind == world.Write {
		value := step.Operand()
		return value != ir.None && step.Func().Ops[value].Class == ir.Bool && !step.Accumulates()
	}
	return step.Kind == world.Signal && step.Op().Kind != ir.Send
}

// underWay returns a test for the paths on which the informer is known to be running, with no wait out of sight.
func (d *Derived) underWay() func(*world.Path) bool {
	c := d.Cache
	synced, starting := c.Graph.After(c.Waits).Relay(), world.Above(c.Starts, world.InScope)
	asks := c.Graph.Paths(syncsOf(d.Handler))
	return func(use *world.Path) bool {
		if !d.Queued && slices.ContainsFunc(asks, func(ask *world.Path) bool { return ask.Scope != use.Scope }) {
			return false
		}
		if use.Has(synced.Covers) || use.Scope.Constructor != nil && synced.Passes(use.Scope.Constructor) {
			return true
		}
		return starting[use.Scope] && !c.IsEscaped()
	}
}

// atShutdown reports whether the step comes only after a bare wait for a channel that the program does not own.
func atShutdown(step *world.Step) bool {
	return !step.Outside() && step.Frame.Of(world.Await).Any(func(wait *world.Step) bool {
		return wait.Object == nil && !wait.InLoop() && !wait.Op().Has(ir.Selected) && step.Func().Dominates(wait.Ref, step.Ref)
	})
}
