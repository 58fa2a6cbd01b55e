package goroutineorder

import (
	"slices"

	"github.com/startuplint/startuplint/internal/flow"
	"github.com/startuplint/startuplint/internal/ir"
	"github.com/startuplint/startuplint/internal/known"
	"github.com/startuplint/startuplint/internal/order"
	"github.com/startuplint/startuplint/internal/world"
)

// An announcement tells others that something is ready: a flag is set, a channel closed, a gate opened or a supervisor
// notified.
type announcement struct {
	graph *order.Graph
	// signal is the step that does it, and at the one in the announcer: the same, or the call of a setter.
	signal, at *world.Step
	name       string
	// named tells that the name, or the library, says that this is about readiness.
	named bool
	// external tells that the announcement lets requests in.
	external bool
	order    *order.Order
}

func announcements(w *order.Graph) []*announcement {
	var all []*announcement
	for _, signal := range slices.Concat(w.Steps(world.Signal), w.Steps(world.Write), w.Steps(world.Announce)) {
		name, ok := announced(signal)
		if !ok {
			continue
		}
		named := signal.Kind == world.Announce || signal.Op().Kind == ir.Call && signal.Kind == world.Signal || known.SaysReady(name)
		for _, at := range announcers(signal, 0) {
			named := named || at != signal && known.SaysReady(at.Callee.Func.ShortName())
			if at.Op().Has(ir.Deferred) || signal.Kind == world.Write && (!named || !isShared(w, signal) || isLatch(signal, at)) {
				continue
			}
			a := &announcement{graph: w, signal: signal, at: at, name: name, named: named}
			a.external = a.isExternal()
			all = append(all, a)
		}
	}
	return all
}

// announced returns the name of what a step announces through.
func announced(signal *world.Step) (string, bool) {
	op, fn := signal.Op(), signal.Func()
	switch {
	case signal.Kind == world.Announce:
		return ir.ShortName(op.Name), slices.ContainsFunc(op.Args, func(arg ir.Ref) bool {
			return arg != ir.None && fn.Ops[arg].Has(ir.SaysReady)
		})
	case signal.Object == nil:
		return "", false
	case signal.Kind == world.Write:
		operand := signal.Operand()
		isFlag := operand != ir.None && !op.Has(ir.Partial) && !known.IsExchange(op.Name) && op.Role != known.Update &&
			(fn.Ops[operand].Class == ir.Bool || fn.Ops[operand].Class == ir.Number && fn.Ops[operand].Number == 1)
		return signal.Object.String(), isFlag && signal.Object.Steps.Any(world.Is(world.Read))
	case op.Kind == ir.Close || known.OpensGate(op.Name):
		return fn.NameOf(op.Args[0]), true
	}
	return "", false
}

// maxSetters bounds the helpers between an announcer and the flag.
const maxSetters = 2

// announcers returns the steps that decide to announce: the signal, or the calls of a helper that does nothing else.
func announcers(step *world.Step, depth int) world.Steps {
	isSetter := depth < maxSetters && !step.Frame.Steps.Any(func(s *world.Step) bool {
		return s.Ref != step.Ref && s.Kind != world.Lock && s.Kind != world.Unlock && s.Kind != world.Read
	})
	if !isSetter {
		if step.Kind == world.Write && step.Stored() != ir.NonZero {
			return nil
		}
		return world.Steps{step}
	}
	var all world.Steps
	for _, caller := range step.Frame.Callers.Of(world.Call) {
		if caller.Outside() || step.Kind == world.Write && step.Stored() != ir.NonZero && !slices.ContainsFunc(flow.Settings(step),
			func(s flow.Setting) bool { return s.Step == caller && s.Truth() == ir.NonZero }) {
			continue
		}
		all = append(all, announcers(caller, depth+1)...)
	}
	return all
}

// isShared reports whether a flag is meant for other goroutines.
func isShared(w *order.Graph, write *world.Step) bool {
	return write.Op().Kind == ir.Call || len(world.HeldAt(write)) > 0 ||
		write.Object.Steps.Any(func(read *world.Step) bool {
			return read.Kind == world.Read && w.IsConcurrent(read) != w.IsConcurrent(write)
		})
}

// isLatch reports whether a flag only keeps its setter from running twice, or is set under a lock that its readers wait for.
func isLatch(signal, at *world.Step) bool {
	return len(world.HeldAt(at)) > 0 && at.Frame.Steps.Any(func(s *world.Step) bool { return s.Kind == world.Unlock && s.Op().Has(ir.Deferred) }) ||
		at.Frame.Steps.Any(func(earlier *world.Step) bool {
			return earlier.Precedes(at) && earlier.Reaches(func(s *world.Step) bool { return s.Kind == world.Read && s.Object == signal.Object })
		})
}

// unfinished lists what the announcer does afterwards, and the goroutines that it has launched and not joined.
func (a *announcement) unfinished() world.Steps {
	fn := a.at.Func()
	waits := a.at.Frame.Steps.Where(func(s *world.Step) bool { return s.Kind != world.WaitSync && s.Reaches(blocks) })
	return a.at.Frame.Steps.Where(func(work *world.Step) bool {
		earlier, later := a.at, work
		if work.Kind == world.Launch && work.Precedes(a.at) {
			earlier, later = work, a.at
		}
		if work.Kind == world.Offer || work.Kind == world.Launch && work.Via > world.Callback || work.Op().Has(ir.Deferred) ||
			!earlier.Precedes(later) || earlier == a.at && !fn.Dominates(earlier.Ref, later.Ref) && later.InLoop() {
			return false
		}
		return !a.isPrivateDuring(work) && !waits.Any(func(wait *world.Step) bool { return earlier.Precedes(wait) && wait.Precedes(later) })
	})
}

// isPrivateDuring reports whether the signal is in a struct that the announcer has made, and that no other goroutine
// can have until the work is done.
func (a *announcement) isPrivateDuring(work *world.Step) bool {
	fn, op := a.at.Func(), a.at.Op()
	if a.at != a.signal || a.at.Kind == world.Announce || len(op.Args) == 0 || op.Args[0] == ir.None {
		return false
	}
	holder := op.Args[0]
	if fn.Ops[holder].Kind == ir.Load {
		holder = fn.Ops[holder].Args[0]
	}
	if holder == ir.None || fn.Ops[holder].Kind != ir.Field {
		return false
	}
	if root := fn.Root(holder); root == ir.None || fn.Ops[root].Kind != ir.Alloc {
		return false
	}
	return !a.at.Frame.Steps.Any(func(s *world.Step) bool {
		return (s == work || s.Precedes(work)) && s.Reaches(world.Is(world.Launch, world.Offer))
	})
}

func blocks(step *world.Step) bool { return step.IsWait() || step.Kind == world.Serve }

// behind returns the order of the code that waits for the announcement or tests it.
func (a *announcement) behind() *order.Order {
	if a.order == nil {
		a.order = a.graph.After(nil)
		a.order.Guard(a.signal.Object)
	}
	return a.order
}

// isExternal reports whether the announcement lets requests in: a supervisor or a probe hears it.
func (a *announcement) isExternal() bool {
	if a.signal.Kind == world.Announce {
		return true
	}
	return a.named && len(world.RequestHandlers(a.signal.Object.Steps.Of(world.Read, world.Await, world.TestSync)...)) > 0
}
