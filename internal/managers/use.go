package managers

import (
	"slices"

	"github.com/startuplint/startuplint/internal/ir"
	"github.com/startuplint/startuplint/internal/known"
	"github.com/startuplint/startuplint/internal/order"
	"github.com/startuplint/startuplint/internal/world"
)

// A Timing tells how an early use stands to the start.
type Timing uint8

// The timings.
const (
	// Never has no start at all.
	Never Timing = iota
	// Ahead always comes first.
	Ahead
	// Beside races with the start, from another goroutine.
	Beside
	// Served answers a request on one of the manager's own servers, which it starts just before its caches.
	Served
	// Unawaited is in a task of a manager that starts this cache, and does not wait for it.
	Unawaited
)

// A Use is a read with its verdict. The other fields are set for an early one.
type Use struct {
	order.Use
	Timing Timing
	// Start is the one that comes too late.
	Start *world.Step
	// Task is the server or the added cache that the timing is about.
	Task *world.Task
}

// Uses judges the reads.
func (m *Manager) Uses() []Use {
	if m.uses != nil || len(m.Reads) == 0 {
		return m.uses
	}
	started := m.Graph.Readiness(m.promise())
	for _, read := range started.Uses(m.Reads) {
		use := Use{Use: read}
		if why, ok := m.byFramework(read.Path); ok {
			use.Judgement = why
		} else if read.Verdict == order.Early {
			m.judgeEarly(&use)
		}
		if use.Verdict == order.Early {
			if why, ok := started.Hinted(read.Path); ok {
				use.Judgement = why
			}
		}
		m.uses = append(m.uses, use)
	}
	return m.uses
}

// byFramework judges a path that controller-runtime takes only once the cache has started.
func (m *Manager) byFramework(path *world.Path) (order.Judgement, bool) {
	if task := m.TaskOf(path); task != nil && task.Stage >= world.Runnables {
		return order.Because(order.Ordered, "the manager starts "+titleOf(task)+" after its cache", task.Added), true
	}
	for _, launch := range launchesOf(path) {
		if launch.Handler != nil && launch.Handler.Informer.Factory == m.Factory {
			return order.Because(order.Ordered, "it runs for an event of the same cache", launch.Handler.Added), true
		}
	}
	sources := m.TasksFor(world.Source)
	for _, o := range m.owners {
		switch task := o.TaskOf(path); {
		case task == nil:
		case o.task.Stage == world.Caches && task.Stage >= world.Runnables:
			return order.Because(order.Ordered, "the manager starts "+titleOf(task)+" after the caches that it is handed", o.task.Added), true
		case len(sources) > 0 && task.Job == world.Reconciler:
			return order.Because(order.Ordered, "a controller waits for the caches that it watches", sources[0].Added), true
		}
	}
	return order.Judgement{}, false
}

func titleOf(task *world.Task) string {
	if task.Job == world.Runnable {
		return "a runnable"
	}
	return "a controller"
}

// judgeEarly tells how a read that nothing holds back stands to the start, or else why that is unknown.
func (m *Manager) judgeEarly(use *Use) {
	start := m.startFor(use.Path)
	switch {
	case m.Bypassed:
		use.Judgement = order.Because(order.Unknown, "the options of the "+m.Title+" may send this read past its cache")
	case expectsNotStarted(use.Step):
		use.Judgement = order.Because(order.Ordered, "the reader expects a cache that has not started")
	case len(m.Starts) == 0 && m.IsOwned():
		use.Timing, use.Reason = Never, "nothing starts the "+m.Title
	case start == nil && m.Gap != nil:
		use.Judgement = order.Because(order.Unknown, m.Gap.Reason, m.Gap.At)
	case len(m.Starts) == 0:
		use.Judgement = order.Because(order.Unknown, "the code that starts the "+m.Title+" is out of sight")
	case start == nil && use.Scope.Func.Duty == known.Reconciles:
		use.Judgement = order.Because(order.Ordered, "the manager starts a controller after its cache")
	case start == nil:
		use.Judgement = order.Because(order.Unknown, "the code that calls "+use.Scope.Title()+" is out of sight")
	default:
		use.Start = start.Step
		if use.Fork = aheadOf(use.Path, start); use.Fork != nil {
			use.Timing, use.Reason = Ahead, "it is read before the "+m.Title+" starts"
		} else {
			m.judgeRace(use, start)
		}
	}
}

func (m *Manager) judgeRace(use *Use, start *world.Path) {
	use.Timing, use.Reason = Beside, "nothing on this path waits until the "+m.Title+" has started"
	use.Fork, _, _ = world.Fork(use.Path, start)
	if task := m.TaskOf(use.Path); task != nil {
		use.Timing, use.Task, use.Reason = Served, task, "the manager starts its servers before its cache"
	}
	for _, o := range m.owners {
		if o.TaskOf(use.Path) != nil {
			use.Timing, use.Task, use.Reason = Unawaited, o.task, "the manager starts this cache, but does not wait for it"
		}
	}
	hidden := use.Path.Steps().Where(followsUnseenSignal).First()
	switch {
	case use.Fork == nil, m.EscapedRunning:
		use.Judgement = order.Because(order.Unknown, "code that is out of sight may wait until the "+m.Title+" has started")
	case m.Gap != nil:
		use.Judgement = order.Because(order.Unknown, m.Gap.Reason, m.Gap.At)
	case use.Has(func(step *world.Step) bool { return step.Via == world.Notice }):
		use.Judgement = order.Because(order.Unknown, "a library calls this back, perhaps only once the "+m.Title+" has started")
	case hidden != nil:
		use.Judgement = order.Because(order.Unknown, hidden.Func().ShortName()+" waits for a signal whose source is out of sight", hidden)
	case use.Task != nil && use.Task.Job == world.ReadyCheck:
		use.Judgement = order.Because(order.Ordered, "a ready check that fails until the cache has started says the truth")
	case use.IsRequest():
		promise := m.promise()
		promise.Tests = slices.Concat(promise.Tests, m.Reads)
		if why := m.Admits(m.Graph.Readiness(promise)); why.Verdict != order.Early {
			use.Judgement = why
		}
	}
}

// startFor returns a start that runs in the same program as a path, or nil.
func (m *Manager) startFor(path *world.Path) *world.Path {
	for _, start := range m.startPaths {
		together := start.Scope == path.Scope && !order.Exclusive(start, path)
		if together || start.Scope.Constructor == path.Scope && !m.Given {
			return start
		}
	}
	return nil
}

// aheadOf returns the step at which a path parts from a start that has to wait for it to end, or nil.
func aheadOf(path, start *world.Path) *world.Step {
	if start.Scope != path.Scope {
		if path.Launch != nil {
			return nil
		}
		return path.Steps()[1]
	}
	own, theirs, ok := world.Fork(path, start)
	if !ok || !own.Precedes(theirs) || own.Ref >= theirs.Ref || !slices.Contains(path.Local(), own) {
		return nil
	}
	return own
}

// followsUnseenSignal reports whether a step comes after a single wait for a channel on which nothing in sight signals.
func followsUnseenSignal(step *world.Step) bool {
	return !step.Outside() && step.Frame.Of(world.Await).Any(func(wait *world.Step) bool {
		if wait.Op().Class == ir.Time || wait.InLoop() || !step.Func().Dominates(wait.Ref, step.Ref) {
			return false
		}
		return wait.Object == nil || !wait.Object.Steps.Any(world.Is(world.Signal, world.Launch))
	})
}

// expectsNotStarted reports whether the reader, or a helper that it gives the error to, knows the error of a cache that
// has not started. Such a read only asks whether the kind exists.
func expectsNotStarted(read *world.Step) bool {
	knows := func(fn *ir.Func) bool {
		return slices.ContainsFunc(fn.Ops, func(op ir.Op) bool { return op.Type == known.CacheNotStarted })
	}
	return knows(read.Func()) || read.Frame.Of(world.Call).Any(func(call *world.Step) bool {
		return slices.Contains(call.Op().Args, read.Ref) && knows(call.Callee.Func)
	})
}
