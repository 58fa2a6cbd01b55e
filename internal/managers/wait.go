package managers

import (
	"slices"

	"github.com/startuplint/startuplint/internal/caches"
	"github.com/startuplint/startuplint/internal/ir"
	"github.com/startuplint/startuplint/internal/order"
	"github.com/startuplint/startuplint/internal/world"
)

// A Hang is a wait for something that only a start can bring about, which itself comes after the wait.
type Hang struct {
	Wait, Start *world.Path
	// Fork is the step on the way to the start that does not return.
	Fork *world.Step
}

// Hangs returns the waits that hold back the manager's own start.
func (m *Manager) Hangs() (hangs []Hang) {
	if len(m.Starts) == 0 {
		return nil
	}
	for _, wait := range m.Graph.Readiness(order.Promise{}).Uses(m.endlessWaits()) {
		start := m.startFor(wait.Path)
		if start == nil || wait.Verdict != order.Early || m.mayHaveStarted(wait.Path) {
			continue
		}
		fork := aheadOf(wait.Path, start)
		// Another goroutine's wait, or one case among others, counts only if there is no way to the start without it.
		if fork == nil || hasWayOut(wait.Step) {
			if m.Graph.Behind(wait.Step).Along(start).Verdict != order.Ordered {
				continue
			}
			fork, _, _ = world.Fork(wait.Path, start)
		}
		if fork != nil {
			hangs = append(hangs, Hang{wait.Path, start, fork})
		}
	}
	return hangs
}

// endlessWaits lists the steps that block for as long as the manager has not started.
func (m *Manager) endlessWaits() world.Steps {
	waits := slices.Clone(m.Waits)
	for _, read := range m.Reads {
		if !m.Bypassed {
			waits = append(waits, caches.Awaited(read)...)
		}
	}
	runs := m.RunsOf(m.TasksFor(world.Runnable)...)
	if len(runs) == 0 {
		return waits
	}
	// What only its runnables signal cannot come either.
	running := m.Graph.Behind(runs...)
	for _, start := range m.startPaths {
		why := running.Along(start)
		if last := len(why.Steps) - 1; why.Verdict == order.Ordered && last > 0 && why.Steps[last].Kind == world.Await {
			waits = append(waits, why.Steps[last])
		}
	}
	return waits
}

// hasWayOut reports whether a wait is a case of a select that can end by something other than a timer or a stop.
func hasWayOut(wait *world.Step) bool {
	if !wait.Op().Has(ir.Selected) {
		return false
	}
	return wait.InLoop() || wait.Func().HasDefault(wait.Ref) || wait.Frame.Steps.Any(func(other *world.Step) bool {
		if other.Ref == wait.Ref || other.Outside() || !wait.Func().InOneSelect(wait.Ref, other.Ref) {
			return false
		}
		isStop := other.Op().Class == ir.Struct && (other.Object == nil || other.Object.IsContext || other.Object.IsDeadline)
		return !isStop && other.Op().Class != ir.Time
	})
}

// mayHaveStarted reports whether a start is made, or launched, before a path or on it.
func (m *Manager) mayHaveStarted(path *world.Path) bool {
	return slices.ContainsFunc(m.startPaths, func(start *world.Path) bool {
		theirs, own, ok := world.Fork(start, path)
		return start.Scope == path.Scope && (!ok || theirs.Ref <= own.Ref)
	})
}

// HollowWaits returns the waits for the cache that a ready check stands on, although no informer has been requested by
// then. A controller requests its own only once it runs.
func (m *Manager) HollowWaits() (hollow []*world.Path) {
	checks := m.RunsOf(m.TasksFor(world.ReadyCheck)...)
	if !m.IsOwned() || len(checks) == 0 || len(m.TasksFor(world.Reconciler)) == 0 || m.hasEarlyInformer() {
		return nil
	}
	elected := m.Graph.Behind(m.Waits.Where(IsElection)...)
	for _, wait := range elected.Uses(m.Steps.Of(world.WaitSync).Where(func(s *world.Step) bool { return !IsElection(s) })) {
		task := m.TaskOf(wait.Path)
		// A check that waits anew each time covers the controllers' informers as soon as they run.
		seesControllers := task != nil && task.Job == world.ReadyCheck && !m.Elects
		if wait.Verdict != order.Early || seesControllers {
			continue
		}
		ended := m.Graph.Behind(wait.Step)
		if checks.Any(func(check *world.Step) bool { return ended.Succeeds(check.Callee).Verdict == order.Ordered }) {
			hollow = append(hollow, wait.Path)
		}
	}
	return hollow
}

// hasEarlyInformer reports whether anything but a controller requests an informer.
func (m *Manager) hasEarlyInformer() bool {
	requests := slices.Clone(m.Reads)
	for _, informer := range m.Informers {
		requests = append(requests, informer.Steps.Of(world.Register)...)
	}
	return slices.ContainsFunc(m.Graph.Paths(requests), func(request *world.Path) bool {
		task := m.TaskOf(request)
		return task == nil || task.Job != world.Reconciler && task.Job != world.EventFilter
	})
}
