package pollinhotpath

import (
	"slices"
	"time"

	"github.com/startuplint/startuplint/internal/ir"
	"github.com/startuplint/startuplint/internal/known"
	"github.com/startuplint/startuplint/internal/order"
	"github.com/startuplint/startuplint/internal/world"
)

// A wait is a step that can block its caller for a while.
type wait struct {
	*world.Step
	graph *order.Graph
	// shared holds the world's functions that are called from more than one place.
	shared map[*ir.Func]bool
	form   form
	// conditions are the values in the step's frame that end the wait.
	conditions []ir.Ref
	// worst is how long it can last, or 0 if that is not a constant.
	worst time.Duration
	// interval is the pause of a loop, or 0 if that is not a constant.
	interval time.Duration
	// callerBound tells that only the caller's context or stop channel limits it.
	callerBound bool
}

type form uint8

const (
	// poll repeats a question until the answer changes.
	poll form = iota
	// retry repeats an operation that failed.
	retry
	// pacing is a sleep in a loop that has no condition to wait for.
	pacing
	// sleep pauses once.
	sleep
	// cacheWait is a library's wait for informers.
	cacheWait
	// gateWait is a wait on a gate, whose budget all callers share.
	gateWait
)

// verb says what the wait does, in a message.
func (w *wait) verb() string {
	verb := [...]string{poll: "polls", retry: "retries with pauses", pacing: "sleeps in a loop", sleep: "sleeps",
		cacheWait: "waits for a cache", gateWait: "waits on a new gate"}[w.form]
	switch {
	case w.worst <= 0:
		return verb
	case w.form == sleep:
		return verb + " for " + w.worst.String()
	}
	return verb + " for up to " + w.worst.String()
}

// A site is an operation in the source, whichever frame plays it.
type site struct {
	fn  *ir.Func
	ref ir.Ref
}

func siteOf(step *world.Step) site { return site{step.Func(), step.Ref} }

func waits(graph *order.Graph) []*wait {
	var all []*wait
	for _, step := range graph.Steps(world.Poll) {
		if !step.Siblings().Of(world.Call).Any(endsAtOnce) {
			all = append(all, libraryPoll(graph, step))
		}
	}
	for _, step := range graph.Steps(world.WaitSync) {
		if step.Op().Kind != ir.Call || step.Siblings().Of(world.WaitSync)[0] != step {
			continue
		}
		w := &wait{Step: step, graph: graph, form: cacheWait, conditions: step.Op().Args, worst: timeout(step), callerBound: step.Deadline == nil}
		if step.Informer != nil && step.Informer.Gate {
			w.form = gateWait
		}
		all = append(all, w)
	}
	for _, step := range graph.Steps(world.Sleep) {
		if w := pause(graph, step); w != nil {
			all = append(all, w)
		}
	}
	if len(all) > 0 {
		shared := sharedFunctions(graph)
		for _, w := range all {
			w.shared = shared
		}
	}
	return all
}

func timeout(step *world.Step) time.Duration {
	if step.Deadline == nil {
		return 0
	}
	return time.Duration(step.Deadline.Duration)
}

func libraryPoll(graph *order.Graph, step *world.Step) *wait {
	op := step.Op()
	w := &wait{Step: step, graph: graph, worst: timeout(step), callerBound: step.Deadline == nil && known.EndsWithCaller(op.Name)}
	w.conditions = slices.DeleteFunc(slices.Clone(op.Args), func(arg ir.Ref) bool {
		return arg == ir.None || step.Func().Ops[arg].Class != ir.Function
	})
	conditions := step.Siblings().Of(world.Call)
	if op.Role == known.Retry || conditions.Any(func(call *world.Step) bool { return retriesAsCondition(graph, call.Callee) }) {
		w.form = retry
	}
	return w
}

// endsAtOnce reports whether a poll's condition is always either satisfied or fails, so that it is never asked twice.
func endsAtOnce(condition *world.Step) bool {
	fn := condition.Callee.Func
	if len(fn.Results) != 2 || fn.Results[0].Class != ir.Bool {
		return false
	}
	return !slices.ContainsFunc(fn.Returns(), func(ret ir.Ref) bool {
		results := fn.Ops[ret].Args
		return fn.TruthAt(results[0], ret) != ir.NonZero && fn.TruthAt(results[1], ret) != ir.NonZero
	})
}

// decidingValues returns what a condition's verdict is computed from.
func decidingValues(fn *ir.Func) []ir.Ref {
	var values []ir.Ref
	for _, ret := range fn.Returns() {
		if args := fn.Ops[ret].Args; len(args) > 0 && fn.Results[0].Class == ir.Bool {
			values = append(values, args[0])
		} else if len(args) > 0 {
			values = append(values, args[len(args)-1])
		}
		values = append(values, fn.Conditions(ret)...)
	}
	return values
}
