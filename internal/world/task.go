package world

import "github.com/startuplint/startuplint/internal/known"

// A Stage is the turn at which a controller-runtime manager starts a task. It waits for none but its caches.
type Stage uint8

// The stages, in their order.
const (
	// Servers answer probes, scrapes and admission requests.
	Servers Stage = iota
	// Caches are the clusters and the runnables that have a GetCache method.
	Caches
	// Runnables start once those caches have synced.
	Runnables
	// Leaders start after them, and only on the replica that has the lead.
	Leaders
)

// A Job is what a task is for.
type Job uint8

// The jobs.
const (
	// Runnable runs once.
	Runnable Job = iota
	// Reconciler and EventFilter are the parts of a controller. The second is a predicate or a map function.
	Reconciler
	EventFilter
	// ReadyCheck, LiveCheck, Webhook and Endpoint answer requests.
	ReadyCheck
	LiveCheck
	Webhook
	Endpoint
	// Source is a controller's watch on the manager or cache that has the task. The controller waits for that cache.
	Source
)

// A Task is something that a manager has been handed.
type Task struct {
	Job   Job
	Stage Stage
	// Added is the step that hands it over. It is the Site of the steps that run it.
	Added *Step
	// Cache is the cache or cluster that a runnable is, or waits for through GetCache. It may be nil.
	Cache *Factory
}

// TasksFor returns the manager's tasks that have one of the jobs.
func (f *Factory) TasksFor(jobs ...Job) (tasks []*Task) {
	for _, task := range f.Tasks {
		for _, job := range jobs {
			if task.Job == job && task.Added.Frame.indexed {
				tasks = append(tasks, task)
			}
		}
	}
	return tasks
}

// Runs reports whether a step launches the task, or offers it to the unseen code that starts its manager.
func (t *Task) Runs(step *Step) bool {
	return step.Callee != nil && step.Site != nil && step.Site.Frame == t.Added.Frame && step.Site.Ref == t.Added.Ref
}

// IsSuperseded reports whether the factory was made in a frame that has since been played anew, and has a twin there.
func (f *Factory) IsSuperseded() bool { return f.Creation != nil && !f.Creation.Frame.indexed }

// IsManager reports whether a managed factory is a whole manager.
func (f *Factory) IsManager() bool { return f.Title == known.ManagerTitle }

// IsCache reports whether it is a bare cache, with no client of its own.
func (f *Factory) IsCache() bool { return f.Title == known.CacheTitle }
