package managers

import (
	"slices"

	"github.com/startuplint/startuplint/internal/flow"
	"github.com/startuplint/startuplint/internal/ir"
	"github.com/startuplint/startuplint/internal/order"
	"github.com/startuplint/startuplint/internal/world"
)

// A Table is a map or a list that a manager's tasks fill, and that starts out empty.
type Table struct {
	*world.Object
	// Fill is a write of the task that fills it.
	Fill *world.Step
	Task *world.Task
	// Readiness holds until something has been written to it.
	Readiness *order.Readiness
	// Uses are its reads by the manager's other tasks.
	Uses []TableUse
}

// A TableUse is a read by one task.
type TableUse struct {
	order.Use
	Task *world.Task
}

// Tables returns the state that the tasks with a job are the first to fill, with its reads by tasks that have another.
func (m *Manager) Tables(filler world.Job, readers ...world.Job) (tables []*Table) {
	if len(m.TasksFor(readers...)) == 0 {
		return nil
	}
	read := map[*world.Object]bool{}
	for _, step := range stepsBelow(m.RunsOf(m.TasksFor(readers...)...)).Of(world.Read) {
		read[step.Object] = true
	}
	for _, task := range m.TasksFor(filler) {
		steps := stepsBelow(m.RunsOf(task))
		for _, write := range steps.Of(world.Write).Where(fills) {
			if !read[write.Object] || !startsEmpty(write.Object, steps) || m.Graph.Spent(write) {
				continue
			}
			delete(read, write.Object)
			table := &Table{Object: write.Object, Fill: write, Task: task}
			m.judgeTable(table, readers)
			tables = append(tables, table)
		}
	}
	return tables
}

func (m *Manager) judgeTable(t *Table, readers []world.Job) {
	writes := t.Steps.Of(world.Write).Where(fills)
	filling := world.Above(writes, world.IsCall)
	t.Readiness = m.Graph.Readiness(order.Promise{Waits: writes, Variable: t.Object})
	for _, use := range t.Readiness.Uses(t.Steps.Of(world.Read).Where(flow.IsUsed)) {
		// A task that adds to the table itself does not take it for complete.
		task := m.TaskOf(use.Path)
		if task != nil && slices.Contains(readers, task.Job) && !use.Local().Any(func(s *world.Step) bool { return filling[s.Frame] }) {
			t.Uses = append(t.Uses, TableUse{use, task})
		}
	}
}

func fills(write *world.Step) bool { return write.Stored() != ir.IsZero }

// startsEmpty reports whether a variable exists before the steps that fill it, and holds nothing then.
func startsEmpty(variable *world.Object, steps world.Steps) bool {
	if first, ok := variable.FirstValue(); !ok || first != ir.IsZero || variable.Leaked || variable.Given {
		return false
	}
	made := variable.Outermost().Made
	return made == nil || !steps.Any(func(s *world.Step) bool { return s.Frame == made.Frame })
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

// IsDelayed reports whether a path first sleeps, waits for a tick, or waits for work to arrive. None of that orders it,
// but each makes it unlikely to come in a gap as short as a manager's start.
func IsDelayed(path *world.Path) bool {
	return path.Has(func(step *world.Step) bool {
		if step.Outside() {
			return false
		}
		pauses := step.Frame.Steps.Of(world.Sleep, world.Await, world.Poll)
		return step.IsOnDemand() || pauses.Any(func(pause *world.Step) bool {
			return pause.Ref != step.Ref && step.Func().Dominates(pause.Ref, step.Ref)
		})
	})
}
