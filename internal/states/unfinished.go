package states

import (
	"slices"
	"sync"

	"github.com/startuplint/startuplint/internal/ir"
	"github.com/startuplint/startuplint/internal/known"
	"github.com/startuplint/startuplint/internal/order"
	"github.com/startuplint/startuplint/internal/world"
)

// UnboundPort returns a bind that an announcement can come before. Its Read is the announcement.
func (a *Announcement) UnboundPort() (Overlap, bool) {
	if a.Audience == Anyone || a.Audience == Worker && a.Signal.Kind == world.Write {
		return Overlap{}, false
	}
	if len(a.ports().paths) == 0 {
		return Overlap{}, false
	}
	for _, own := range a.paths() {
		// With one port open, another that a goroutine binds may be a mere side door.
		noneBound := sync.OnceValue(func() bool { return a.ports().anyBound.Along(own).Verdict == order.Early })
		for _, bind := range a.ports().paths {
			if o, ok := a.outruns(own, bind); ok && (o.WriterLaunch() == nil || a.Audience == Balancer || noneBound()) && a.isHeardBefore(bind) {
				return o, true
			}
		}
	}
	return Overlap{}, false
}

// ports is what all announcements of a world need to know of its binds.
type ports struct {
	// paths lead to the binds that are part of start-up.
	paths    []*world.Path
	anyBound *order.Readiness
}

func portsOf(w *order.Graph) ports {
	binds := bindsOf(w)
	return ports{
		paths:    slices.DeleteFunc(w.Paths(binds), func(bind *world.Path) bool { return onDemand(bind) || isForStatus(bind) }),
		anyBound: w.Readiness(order.Promise{Waits: binds}),
	}
}

// isForStatus reports whether a port is for metrics or debugging, which no client needs at once.
func isForStatus(bind *world.Path) bool {
	var routes []string
	fn := bind.Step.Func()
	for _, op := range fn.Ops {
		if op.Role != known.Handle {
			continue
		}
		for _, arg := range op.Args {
			if route, ok := fn.Text(arg); ok {
				routes = append(routes, route)
			}
		}
	}
	isForWork := func(route string) bool { return !known.SaysStatus(route) }
	return known.SaysStatus(fn.ShortName()) || len(routes) > 0 && !slices.ContainsFunc(routes, isForWork)
}

// bindsOf lists the steps that bind a port. A helper that is called for several stands for one at each call.
func bindsOf(w *order.Graph) (binds world.Steps) {
	for _, step := range slices.Concat(w.Steps(world.Unseen), w.Steps(world.Serve)) {
		switch calls := step.Frame.Callers.Of(world.Call); {
		case !known.Binds(step.Op().Name):
		case len(calls) > 1 && len(calls) == len(step.Frame.Callers):
			binds = append(binds, calls...)
		default:
			binds = append(binds, step)
		}
	}
	return binds
}

// outruns reports whether a path can be taken before a bind that is part of the same start-up.
func (a *Announcement) outruns(own, bind *world.Path) (Overlap, bool) {
	o, ok := aheadOf(own, bind)
	if !ok || a.Audience < Balancer && o.ReadBranch.Frame != a.At.Frame {
		return o, false
	}
	if o.before(isOpaqueWait) != nil || o.before(a.hasSeveralSources) != nil || o.before(dials) != nil || earlierOn(bind, o.WriteBranch, o.ReadBranch, blocks) != nil {
		return o, false
	}
	return o, a.graph.Behind(bind.Step).Along(own).Verdict == order.Early
}

// hasSeveralSources reports whether a step waits for a signal that several goroutines give. Each may serve another mode,
// with ports of its own.
func (a *Announcement) hasSeveralSources(wait *world.Step) bool {
	return wait.Kind == world.Await && wait.Object != nil && len(a.graph.Paths(wait.Object.Steps.Of(world.Signal))) > 1
}

func dials(step *world.Step) bool { return known.Dials(step.Op().Name) }

func blocks(step *world.Step) bool { return step.IsWait() || step.Kind == world.Serve }

// isHeardBefore reports whether anyone can hear the announcement before a bind. A probe needs a server of its own for that.
func (a *Announcement) isHeardBefore(bind *world.Path) bool {
	if a.Audience != Balancer {
		return true
	}
	servers := a.graph.Steps(world.Serve).Where(func(s *world.Step) bool { return known.ServesHealth(s.Op().Name) })
	if a.Signal.Object != nil {
		servers = a.probes().Of(world.Launch)
	}
	return slices.ContainsFunc(a.graph.Paths(servers), func(server *world.Path) bool {
		if server.Step.Frame == bind.Step.Frame && server.Step.Ref == bind.Step.Ref {
			return false
		}
		_, ok := a.outruns(server, bind)
		return ok
	})
}

// UnfinishedStep returns a call or launch of the announcer that is plainly part of start-up, and that can end after the
// announcement. If what it leaves open is a wait for caches, that is returned too.
func (a *Announcement) UnfinishedStep() (work, wait *world.Step) {
	if a.Audience < Caller {
		return nil, nil
	}
	for _, work := range a.At.Frame.Steps.Where(a.leavesOpen) {
		steps := firstSteps(work)
		if wait := steps.Of(world.WaitSync).First(); wait != nil && (work.Kind != world.Launch || ends(work.Callee)) {
			return work, wait
		}
		if isStartupStep(work) && steps.Any(world.Is(world.Write, world.Publish, world.Unseen)) {
			return work, nil
		}
	}
	return nil, nil
}

func isStartupStep(work *world.Step) bool {
	if work.Callee == nil || !known.SaysStartup(work.Callee.Title()) {
		return false
	}
	return ends(work.Callee) && !work.SharesLoop(world.Sleep, world.Await)
}

// leavesOpen reports whether the announcer does the work afterwards, or has launched it and not joined it.
func (a *Announcement) leavesOpen(work *world.Step) bool {
	if work.Kind == world.Offer || work.Kind == world.Launch && work.Via > world.Callback || work.Op().Has(ir.Deferred) {
		return false
	}
	earlier, later := a.At, work
	if work.Kind == world.Launch && work.Precedes(a.At) {
		earlier, later = work, a.At
	} else if work.InLoop() && !a.At.Func().Dominates(a.At.Ref, work.Ref) {
		return false
	}
	return earlier.Precedes(later) && !a.At.Frame.Steps.Any(func(wait *world.Step) bool {
		return wait.Kind != world.WaitSync && earlier.Precedes(wait) && wait.Precedes(later) && wait.Reaches(blocks)
	})
}

// firstSteps lists what a piece of work does without waiting to be asked.
func firstSteps(work *world.Step) world.Steps {
	steps, seen := world.Steps{work}, map[*world.Frame]bool{}
	level := world.Steps{}
	if work.Callee != nil {
		level = work.Callee.Steps
	}
	for range maxWaitDepth + 1 {
		level = level.Where(func(s *world.Step) bool { return !s.IsBlocked() && !s.Op().Has(ir.Deferred) })
		steps, level = append(steps, level...), slices.Concat(stepsCalledBy([]world.Steps{level}, seen)...)
	}
	return steps
}
