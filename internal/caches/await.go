package caches

import (
	"slices"

	"github.com/startuplint/startuplint/internal/ir"
	"github.com/startuplint/startuplint/internal/order"
	"github.com/startuplint/startuplint/internal/world"
)

// CanAwait reports whether a wait for the informer at a step is sure to end. The step's line may serve other informers
// that the same code requests, so each way to that line must have one that runs.
func (c *Cache) CanAwait(step *world.Step) bool {
	if len(c.Starts) == 0 {
		return c.Given
	}
	return c.runsFor(step) && !c.stalls() && c.servesTwins(step, (*Cache).runsFor)
}

// stalls reports whether the informer calls a handler itself that can block, and so keep it from syncing.
func (c *Cache) stalls() bool {
	return slices.ContainsFunc(c.Handlers, func(handler *world.Handler) bool { return isInline(handler) && CanStall(handler) })
}

// servesTwins reports whether, wherever else a step's line runs, some informer that the same code requests passes a test
// there, or is its callers' to start.
func (c *Cache) servesTwins(step *world.Step, passes func(*Cache, *world.Step) bool) bool {
	isAlike := func(request *world.Step) bool {
		return c.requests().Any(func(own *world.Step) bool { return own.Op() == request.Op() })
	}
	for _, twin := range Twins(step)[1:] {
		standsIn := func(other *world.Informer) bool {
			if !other.Steps.Of(world.Register, world.Create).Any(isAlike) {
				return false
			}
			alike := Gather(c.Graph, other)
			return passes(alike, twin) || len(alike.Starts) == 0 && alike.Given && alike.IsRequestedBy(twin)
		}
		if !passes(c, twin) && !slices.ContainsFunc(c.Graph.Informers, standsIn) {
			return false
		}
	}
	return true
}

// Twins returns a step for each frame in which the operation of a step runs.
func Twins(step *world.Step) world.Steps {
	twins := world.Steps{step}
	for _, frame := range step.Frame.World.FramesOf(step.Func()) {
		// A go statement that calls a library has a frame of its own, with the function around it.
		isLaunched := len(frame.Callers) > 0 && frame.Callers[0].Func() == frame.Func
		if frame != step.Frame && !isLaunched && len(frame.At(step.Ref)) > 0 {
			twins = append(twins, frame.At(step.Ref)[0])
		}
	}
	return twins
}

func (c *Cache) requests() world.Steps { return c.Steps.Of(world.Register, world.Create) }

func (c *Cache) requested() *order.Readiness {
	if c.asked == nil {
		c.asked = c.Graph.Behind(c.requests()...)
	}
	return c.asked
}

// IsRequestedBy reports whether the informer has been requested or made on every way to a step.
func (c *Cache) IsRequestedBy(step *world.Step) bool {
	return len(c.requests()) == 0 || c.requested().Of(step).Verdict == order.Ordered
}

// runsFor reports whether, on every way to a step, the informer is running or another goroutine is sure to start it.
func (c *Cache) runsFor(step *world.Step) bool {
	if runs, ok := c.runsAt[step]; ok {
		return runs
	}
	if c.runsAt == nil {
		c.runsAt, c.timely = map[*world.Step]bool{}, c.Graph.Behind(withLaunches(c.Starts.Where(c.isInTime))...)
	}
	misses := func(path *world.Path) bool {
		return c.timely.Along(path).Verdict != order.Ordered && !c.startsAlongside(path)
	}
	c.runsAt[step] = c.IsRequestedBy(step) &&
		(c.timely.Of(step).Verdict == order.Ordered || !slices.ContainsFunc(c.Graph.Paths(world.Steps{step}), misses))
	return c.runsAt[step]
}

// isInTime reports whether the informer's first request cannot come after a Start.
func (c *Cache) isInTime(start *world.Step) bool {
	if start.Factory == nil || c.IsRequestedBy(start) {
		return true
	}
	starts := c.Graph.Paths(world.Steps{start})
	for _, request := range c.firstRequests() {
		isLate := func(start *world.Path) bool { return start.Scope == request.Scope && !happensBefore(request, start) }
		if slices.ContainsFunc(starts, isLate) {
			return false
		}
	}
	return true
}

// firstRequests returns the ways to a request for the informer on which no other comes first.
func (c *Cache) firstRequests() []*world.Path {
	return order.Uncovered(c.Graph.AfterCalling(c.requests()).Paths(c.requests()))
}

// happensBefore reports whether the first path's step is over when the second parts from it.
func happensBefore(a, b *world.Path) bool {
	x, y, ok := world.Fork(a, b)
	return ok && x.Precedes(y) && !below(a, x).Any(world.Is(world.Launch))
}

// below returns the steps of a path from one of them on.
func below(path *world.Path, from *world.Step) world.Steps {
	return path.Steps()[slices.Index(path.Steps(), from):]
}

// startsAlongside reports whether a path runs on a goroutine whose launcher goes straight on to start the informer.
func (c *Cache) startsAlongside(path *world.Path) bool {
	return slices.ContainsFunc(c.Graph.Paths(c.Starts.Where(c.isInTime)), func(start *world.Path) bool {
		launch, next, ok := world.Fork(path, start)
		if !ok || start.Scope != path.Scope || !below(path, launch).Any(world.Is(world.Launch)) || !launch.Precedes(next) {
			return false
		}
		blocks := func(s *world.Step) bool {
			return launch.Precedes(s) && s.Precedes(next) && s.Reaches((*world.Step).IsWait)
		}
		return AlwaysLeadsTo(launch, start) && !next.Frame.Steps.Any(blocks) && !launch.Reaches((*world.Step).IsWait)
	})
}

// AlwaysLeadsTo reports whether a step is followed by the rest of a path through its frame, unless a function fails.
func AlwaysLeadsTo(from *world.Step, path *world.Path) bool {
	i := slices.IndexFunc(path.Steps(), func(s *world.Step) bool { return s.Frame == from.Frame })
	if i < 0 || from.Outside() {
		return false
	}
	block := from.Op().Block
	for _, step := range path.Steps()[i:] {
		if step.Outside() || step.IsOnDemand() || canSkip(step, block) {
			return false
		}
		if block = 0; step.Callee != nil && step.Callee.Func == step.Func() {
			block = step.Op().Block
		}
	}
	return true
}

// canSkip reports whether a function can get from a block to a return that is no failure, and not take the step.
func canSkip(step *world.Step, from int32) bool {
	fn, seen := step.Func(), map[int32]bool{step.Op().Block: true}
	for work := []int32{from}; len(work) > 0; work = work[1:] {
		if !seen[work[0]] {
			seen[work[0]] = true
			work = append(work, fn.Blocks[work[0]].Succs...)
		}
	}
	return slices.ContainsFunc(fn.Returns(), func(ref ir.Ref) bool {
		block := fn.Ops[ref].Block
		return seen[block] && block != step.Op().Block && !fails(fn, ref)
	})
}

func fails(fn *ir.Func, ret ir.Ref) bool {
	last := len(fn.Results) - 1
	return last >= 0 && fn.Results[last].Class == ir.Error && fn.TruthAt(fn.Ops[ret].Args[last], ret) == ir.IsZero.Not()
}

// MayBlock reports whether a wait can be put at a step without holding up a lock, a request, an event or a queue.
func MayBlock(graph *order.Graph, step *world.Step) bool {
	isBusy := func(s *world.Step) bool {
		return len(world.HeldAt(s)) > 0 || s.IsBlocked() && (s.InLoop() || len(s.Frame.Of(world.Dequeue)) > 0)
	}
	for _, path := range graph.Paths(Twins(step)) {
		if path.Local().Any(isBusy) || path.Up.Has(serves) || HandlerOf(path) != nil {
			return false
		}
	}
	return true
}

func serves(step *world.Step) bool {
	return step.Via == world.Request || step.Via == world.Event || step.Via == world.Scrape || step.Via == world.Reconcile
}
