package managers

import (
	"slices"
	"sync"

	"github.com/startuplint/startuplint/internal/caches"
	"github.com/startuplint/startuplint/internal/ir"
	"github.com/startuplint/startuplint/internal/order"
	"github.com/startuplint/startuplint/internal/world"
)

// A Table is a variable or a store that a manager's tasks fill, and that starts out empty.
type Table struct {
	caches.State
	// Fill is a write of the task that fills it.
	Fill *world.Step
	Task *world.Task
	// Uses are its reads by the manager's other tasks.
	Uses []TableUse
	// Readiness holds until something has been written to it. It is costly, and so made on demand.
	Readiness func() *order.Readiness
}

// A TableUse is a read by one task.
type TableUse struct {
	*world.Path
	Task *world.Task
}

// Tables returns the state that the tasks with a job are the first to fill, with its reads by tasks that have another.
func (m *Manager) Tables(filler world.Job, readers ...world.Job) (tables []*Table) {
	if len(m.TasksFor(filler)) == 0 {
		return nil
	}
	type place struct {
		variable *world.Object
		store    *world.Informer
	}
	read := map[place]bool{}
	for _, step := range stepsBelow(m.RunsOf(m.TasksFor(readers...)...)).Of(world.Read, world.Get, world.List) {
		read[place{step.Object, step.Informer}] = true
	}
	if len(read) == 0 {
		return nil
	}
	for _, task := range m.TasksFor(filler) {
		steps := stepsBelow(m.RunsOf(task))
		for _, write := range steps.Where(caches.Fills) {
			at := place{write.Object, write.Informer}
			if !read[at] || m.Graph.Spent(write) {
				continue
			}
			delete(read, at)
			if state := caches.StateOf(write); state.StartsEmpty() && !isMadeIn(state, steps) {
				tables = append(tables, m.newTable(state, write, task, readers))
			}
		}
	}
	return tables
}

func (m *Manager) newTable(state caches.State, fill *world.Step, filler *world.Task, readers []world.Job) *Table {
	t := &Table{State: state, Fill: fill, Task: filler}
	t.Readiness = sync.OnceValue(func() *order.Readiness {
		return m.Graph.Readiness(order.Promise{Waits: t.Writes, Variable: t.Variable})
	})
	filling := world.Above(t.Writes, world.IsCall)
	for _, read := range m.Graph.Paths(t.Reads.Where(caches.IsHeeded)) {
		// A task that adds to the table itself does not take it for complete.
		task := m.TaskOf(read)
		if task != nil && slices.Contains(readers, task.Job) && !read.Local().Any(func(s *world.Step) bool { return filling[s.Frame] }) {
			t.Uses = append(t.Uses, TableUse{read, task})
		}
	}
	return t
}

// IsEarly reports whether a read can come before the table is filled, and no ready check keeps its request away.
func (m *Manager) IsEarly(t *Table, read TableUse) bool {
	if t.Readiness().Along(read.Path).Verdict != order.Early {
		return false
	}
	return read.Task.Job != world.Webhook || m.Admits(t.Readiness()).Verdict == order.Early
}

// Grows reports whether the table is a collection that is filled one entry at a time.
func (t *Table) Grows() bool {
	isCounter := t.Variable != nil && t.Variable.Class != ir.Slice && t.Fill.Counts()
	return caches.Adds(t.Fill) && !isCounter
}

func isMadeIn(state caches.State, steps world.Steps) bool {
	return state.Made != nil && steps.Any(func(s *world.Step) bool { return s.Frame == state.Made.Frame })
}

// stepsBelow lists all that some launches do, also on the goroutines that they launch in turn.
func stepsBelow(runs world.Steps) (steps world.Steps) {
	var frames []*world.Frame
	for _, run := range runs {
		frames = append(frames, run.Callee)
	}
	world.Below(func(step *world.Step) bool {
		steps = append(steps, step)
		return step.Kind == world.Call || step.Kind == world.Launch && !step.IsOnDemand()
	}, frames...)
	return steps
}

// IsDelayed reports whether a path first sleeps, or waits for a tick, another cache or work. None of that orders it,
// but each makes it unlikely to come in a gap as short as a manager's start.
func IsDelayed(path *world.Path) bool {
	return path.Has(func(step *world.Step) bool {
		if step.Outside() {
			return false
		}
		pauses := step.Frame.Steps.Of(world.Sleep, world.Await, world.Poll, world.WaitSync)
		return step.IsOnDemand() || pauses.Any(func(pause *world.Step) bool {
			return pause.Ref != step.Ref && step.Func().Dominates(pause.Ref, step.Ref)
		})
	})
}
