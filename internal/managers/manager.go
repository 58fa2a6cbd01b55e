// Package managers gathers what a program does to each controller-runtime manager, cluster and cache, and tells which of
// its uses can come before it has started. It may import caches and what that may.
package managers

import (
	"slices"

	"github.com/startuplint/startuplint/internal/caches"
	"github.com/startuplint/startuplint/internal/ir"
	"github.com/startuplint/startuplint/internal/order"
	"github.com/startuplint/startuplint/internal/world"
)

// A Manager is a manager, a cluster or a cache, with all that the program does to it.
type Manager struct {
	*world.Factory
	Graph *order.Graph
	// Reads go through its cache. They fail until it has started, and from then on wait for their kind to sync.
	Reads, Starts world.Steps
	// Waits are the program's own steps that cannot end before it has started.
	Waits world.Steps
	// tests fail until then.
	tests world.Steps
	// owners are the managers that have been handed this one.
	owners []owner

	uses       []Use
	startPaths []*world.Path
}

type owner struct {
	*Manager
	task *world.Task
}

// Gather returns the managers of a world.
func Gather(w *order.Graph) (all []*Manager) {
	for _, f := range w.Factories {
		if f.Managed && !f.IsSuperseded() {
			all = append(all, gather(w, f))
		}
	}
	for _, m := range all {
		for _, task := range m.TasksFor(world.Runnable) {
			if i := slices.IndexFunc(all, func(other *Manager) bool { return other.Factory == task.Cache }); i >= 0 {
				all[i].owners = append(all[i].owners, owner{m, task})
			}
		}
	}
	return all
}

func gather(w *order.Graph, f *world.Factory) *Manager {
	m := &Manager{
		Factory: f, Graph: w,
		Reads: f.Steps.Of(world.ClientRead), Starts: f.Steps.Of(world.Start), Waits: f.Steps.Of(world.WaitSync),
	}
	for _, informer := range f.Informers {
		for _, sync := range informer.Steps.Of(world.WaitSync, world.TestSync) {
			switch {
			case sync.Siblings().Any(world.Is(world.Register)):
				// GetInformer returns at once from a cache that has not started.
			case caches.Blocks(sync):
				m.Waits = append(m.Waits, sync)
			default:
				m.tests = append(m.tests, sync)
			}
		}
	}
	m.startPaths = w.Paths(m.Starts)
	return m
}

// IsOwned reports whether the program makes it, and all that is done with it is in sight.
func (m *Manager) IsOwned() bool {
	return m.Creation != nil && !m.Escaped && !m.Exposed && m.Gap == nil
}

// promise says what shows that it has started.
func (m *Manager) promise() order.Promise {
	waits := slices.Concat(m.Waits, m.Steps.Of(world.Call))
	for _, o := range m.owners {
		if o.task.Stage == world.Caches {
			waits = append(waits, o.Waits...)
		} else {
			waits = append(waits, o.Waits.Where(IsElection)...)
		}
	}
	for _, read := range m.Reads {
		waits = append(waits, caches.Awaited(read)...)
	}
	return order.Promise{Waits: waits, Tests: m.tests, Starts: m.Starts}
}

// IsElection reports whether one of a manager's Waits is for the lead, and not for its cache.
func IsElection(wait *world.Step) bool { return wait.Op().Kind == ir.Receive && wait.Informer == nil }

// TaskOf returns the manager's innermost task that a path runs in, or nil.
func (m *Manager) TaskOf(path *world.Path) *world.Task {
	for _, launch := range launchesOf(path) {
		if i := slices.IndexFunc(m.Tasks, func(task *world.Task) bool { return task.Runs(launch) }); i >= 0 {
			return m.Tasks[i]
		}
	}
	return nil
}

// launchesOf lists the launches above a path from the innermost out, and then the offers of its scope.
func launchesOf(path *world.Path) (launches world.Steps) {
	for at := path.Launch; at != nil; at = at.Launch {
		launches = append(launches, at.Step)
	}
	return append(launches, path.Scope.Callers.Of(world.Offer)...)
}

// RunsOf returns the steps that launch the tasks.
func (m *Manager) RunsOf(tasks ...*world.Task) world.Steps {
	return slices.Concat(m.Graph.Steps(world.Launch), m.Graph.Steps(world.Offer)).Where(func(step *world.Step) bool {
		return slices.ContainsFunc(tasks, func(task *world.Task) bool { return task.Runs(step) })
	})
}
