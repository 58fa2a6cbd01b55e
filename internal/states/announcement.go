package states

import (
	"slices"
	"sync"

	"github.com/startuplint/startuplint/internal/flow"
	"github.com/startuplint/startuplint/internal/ir"
	"github.com/startuplint/startuplint/internal/known"
	"github.com/startuplint/startuplint/internal/order"
	"github.com/startuplint/startuplint/internal/world"
)

// An Audience is who hears an announcement.
type Audience uint8

// The audiences.
const (
	// Anyone waits for a channel whose name promises nothing.
	Anyone Audience = iota
	// Worker is the program's own code, behind a flag or a channel that is named for readiness.
	Worker
	// Caller is code that is handed such a channel.
	Caller
	// Balancer asks a readiness probe or a health service.
	Balancer
	// Supervisor is told by a notification.
	Supervisor
)

// An Announcement tells others that something is ready: a flag is set, a channel closed, a gate opened, a health status
// set or a supervisor notified.
type Announcement struct {
	// Signal is the step that does it, and At the one in the announcer: the same, or the call of a setter.
	Signal, At *world.Step
	Name       string
	Audience   Audience

	graph  *order.Graph
	behind *order.Order
	paths  func() []*world.Path
	ports  func() ports
}

func announcements(w *order.Graph) (all []*Announcement) {
	bound := sync.OnceValue(func() ports { return portsOf(w) })
	for _, signal := range slices.Concat(w.Steps(world.Announce), w.Steps(world.Publish), w.Steps(world.Signal), w.Steps(world.Write),
		w.Steps(world.Call).Where(isNotice), w.Steps(world.Unseen).Where(isNotice)) {
		name, ok := announced(signal)
		if !ok {
			continue
		}
		for _, at := range announcers(signal, 0) {
			a := &Announcement{Signal: signal, At: at, Name: name, graph: w, ports: bound}
			a.paths = sync.OnceValue(func() []*world.Path { return slices.DeleteFunc(w.Paths(world.Steps{at}), isInterrupt) })
			if a.Audience = a.audience(); !at.Op().Has(ir.Deferred) && (signal.Kind != world.Write || a.isFlagForOthers()) {
				all = append(all, a)
			}
		}
	}
	return all
}

func isInterrupt(path *world.Path) bool {
	return path.Has(func(s *world.Step) bool { return s.Via == world.Interrupt })
}

// announced returns the name of what a step announces through.
func announced(signal *world.Step) (string, bool) {
	op, fn := signal.Op(), signal.Func()
	switch {
	case tellsSupervisor(signal):
		return ir.ShortName(op.Name), true
	case callsReadyHook(signal):
		return fn.NameOf(op.Args[0]), true
	case signal.Kind == world.Publish:
		return ir.ShortName(op.Name), known.SetsHealth(op.Name)
	case signal.Object == nil:
		return "", false
	case signal.Kind == world.Write:
		return signal.Object.String(), raisesFlag(signal) && signal.Object.Steps.Any(world.Is(world.Read))
	case op.Kind == ir.Close, known.OpensGate(op.Name):
		return fn.NameOf(op.Args[0]), true
	case known.CountsDown(op.Name):
		return fn.NameOf(op.Args[0]), known.SaysReady(fn.NameOf(op.Args[0]))
	case op.Kind == ir.Send:
		name := fn.NameOf(op.Args[0])
		return name, known.SaysReady(name) && !signal.InLoop() && !sendsFailure(signal)
	}
	return "", false
}

func isNotice(call *world.Step) bool {
	return (tellsSupervisor(call) || callsReadyHook(call)) && call.Siblings()[0] == call
}

// tellsSupervisor reports whether a call is given the message that a supervisor waits for, and can pass it on.
func tellsSupervisor(call *world.Step) bool {
	op, fn := call.Op(), call.Func()
	return op.Kind == ir.Call && op.Name != "" &&
		slices.ContainsFunc(op.Args, func(arg ir.Ref) bool { return arg != ir.None && fn.Ops[arg].Has(ir.SaysReady) })
}

// callsReadyHook reports whether a call is of a function value that is named for readiness, and takes and tells nothing.
func callsReadyHook(call *world.Step) bool {
	op := call.Op()
	if op.Kind != ir.Call || op.Name != "" || op.Number > 0 || len(op.Args) != 1 || op.Args[0] == ir.None {
		return false
	}
	if call.Func().Ops[op.Args[0]].Kind == ir.Closure || !known.SaysReady(ir.ShortName(call.Func().NameOf(op.Args[0]))) {
		return false
	}
	return len(call.Frame.Callers) == 0 || call.Frame.Callers.Any(func(caller *world.Step) bool { return !flow.RulesOut(caller, call) })
}

func sendsFailure(send *world.Step) bool {
	value, fn := send.Op().Args[1], send.Func()
	return value != ir.None && fn.Ops[value].Class == ir.Error && fn.Truth(value) != ir.IsZero
}

// maxSetters bounds the helpers between an announcer and the flag.
const maxSetters = 3

// announcers returns the steps that decide to announce: the signal, or the calls of a helper that does nothing else.
func announcers(step *world.Step, depth int) (all world.Steps) {
	callers := step.Frame.Callers.Of(world.Call).Where(func(s *world.Step) bool { return !s.Outside() })
	isSetter := depth < maxSetters && len(callers) > 0 && !step.Frame.Steps.Any(func(s *world.Step) bool {
		isSame := s.Ref == step.Ref || s.Kind == world.Write && s.Object == step.Object
		return !isSame && !world.Is(world.Lock, world.Unlock, world.Read)(s)
	})
	if !isSetter {
		callers = nil
		if saysYes(step, step) {
			all = world.Steps{step}
		}
	}
	for _, caller := range callers {
		if saysYes(step, step) && asksFor(caller, step) || saysYes(step, caller) {
			all = append(all, announcers(caller, depth+1)...)
		}
	}
	return all
}

// asksFor reports whether a call leads to a step of a setter. One that branches takes its argument for a yes or a no.
func asksFor(call, step *world.Step) bool {
	args := call.Op().Args
	if call.Op().Has(ir.Method) || call.Op().Name == "" {
		args = args[1:] // the receiver, or the function value
	}
	if len(step.Func().Conditions(step.Ref)) == 0 || len(args) == 0 {
		return true
	}
	last := args[len(args)-1]
	return last != ir.None && isYes(&call.Func().Ops[last])
}

func isYes(value *ir.Op) bool {
	return value.Kind == ir.Const && (value.Class == ir.Bool && !value.Has(ir.Zero) || value.Class == ir.Number && value.Number == 1)
}

// saysYes reports whether a step that can say yes or no says yes, by the value that another step chooses for it.
func saysYes(step, chooser *world.Step) bool {
	if step.Kind != world.Write && step.Kind != world.Publish || tellsSupervisor(step) {
		return true
	}
	return slices.ContainsFunc(flow.Settings(step), func(s flow.Setting) bool {
		if s.Step != chooser || s.Truth() != ir.NonZero {
			return false
		}
		return step.Kind == world.Write || known.IsServing(s.Step.Func().Ops[s.Value].Number)
	})
}

func (a *Announcement) audience() Audience {
	switch signal := a.Signal; {
	case tellsSupervisor(signal):
		return Supervisor
	case callsReadyHook(signal):
		return Caller
	case signal.Kind == world.Publish:
		return Balancer
	case !a.isNamed():
		return Anyone
	case len(a.probes()) > 0:
		return Balancer
	case signal.Kind == world.Signal && a.isHandedOut():
		return Caller
	}
	return Worker
}

func (a *Announcement) isNamed() bool {
	bySetter := a.At != a.Signal && known.SaysReady(a.At.Callee.Func.ShortName())
	return bySetter || known.SaysReady(a.Name) || known.OpensGate(a.Signal.Op().Name)
}

// probes returns the launches of the readiness probes that serve the announcement.
func (a *Announcement) probes() world.Steps {
	return probesOf(a.Signal.Object.Steps.Of(world.Read, world.Await, world.TestSync))
}

// isHandedOut reports whether an exported function of the announcer's package returns the channel.
func (a *Announcement) isHandedOut() bool {
	return slices.ContainsFunc(a.graph.Program.Package(a.Signal.Func().Package).Funcs, func(fn *ir.Func) bool {
		if !fn.Is(ir.Exported) || len(fn.Results) != 1 || fn.Results[0].Class != ir.Channel {
			return false
		}
		return slices.ContainsFunc(fn.Returns(), func(ret ir.Ref) bool { return fn.NameOf(fn.Ops[ret].Args[0]) == a.Name })
	})
}

// isFlagForOthers reports whether a flag is named for readiness and meant for other goroutines.
func (a *Announcement) isFlagForOthers() bool {
	write := a.Signal
	if a.Audience == Anyone || a.isLatch() {
		return false
	}
	return write.Op().Kind == ir.Call || len(world.HeldAt(write)) > 0 || write.Object.Steps.Of(world.Read).Any(func(read *world.Step) bool {
		return a.graph.IsConcurrent(read) != a.graph.IsConcurrent(write)
	})
}

// isLatch reports whether a flag only keeps its setter from running twice, or is set under a lock that its readers wait for.
func (a *Announcement) isLatch() bool {
	at := a.At
	if len(world.HeldAt(at)) > 0 && at.Frame.Of(world.Unlock).Any(func(s *world.Step) bool { return s.Op().Has(ir.Deferred) }) {
		return true
	}
	if known.IsExchange(a.Signal.Op().Name) && a.Audience != Balancer {
		return true
	}
	reads := func(s *world.Step) bool { return s.Kind == world.Read && s.Object == a.Signal.Object }
	return at.Frame.Steps.Any(func(earlier *world.Step) bool { return earlier.Precedes(at) && earlier.Reaches(reads) })
}

// holds reports whether a path waits for the announcement, or tests it.
func (a *Announcement) holds(path *world.Path) bool {
	if a.Signal.Object == nil {
		return false
	}
	if a.behind == nil {
		a.behind = a.graph.After(nil)
		a.behind.Guard(a.Signal.Object)
	}
	return path.Has(a.behind.Covers)
}

// precedes reports whether the announcer goes on to take a path, or has launched it.
func (a *Announcement) precedes(path *world.Path) bool {
	return path.Has(func(step *world.Step) bool {
		if step.Frame != a.At.Frame {
			return false
		}
		return a.At.Precedes(step) || a.Audience > Anyone && step.Kind == world.Launch && step.Precedes(a.At)
	})
}

// isBeside reports whether the announcement can be made while a path is being taken on another goroutine.
func (a *Announcement) isBeside(path *world.Path) bool {
	return slices.ContainsFunc(a.paths(), func(own *world.Path) bool {
		o, ok := aheadOf(own, path)
		return ok && o.before(isOpaqueWait) == nil
	})
}

// aheadOf is overlapOf, and also accepts a first path that its goroutine takes before it goes on to the second.
func aheadOf(first, second *world.Path) (Overlap, bool) {
	o, concurrent := overlapOf(first, second)
	return o, concurrent || o.ReadBranch != nil && o.ReadBranch.Frame == o.WriteBranch.Frame && o.ReadBranch.Precedes(o.WriteBranch)
}

// IsFollowedBy reports whether the announcer itself goes on to take a path.
func (a *Announcement) IsFollowedBy(path *world.Path) bool {
	return path.Local().Any(func(step *world.Step) bool { return step.Frame == a.At.Frame })
}
