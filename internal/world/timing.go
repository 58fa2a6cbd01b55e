package world

import (
	"slices"

	"github.com/startuplint/startuplint/internal/ir"
	"github.com/startuplint/startuplint/internal/known"
)

// IsWait reports whether the step blocks for something other than time.
func (s *Step) IsWait() bool {
	return s.Kind == Await && s.Op().Class != ir.Time || s.Kind == Dequeue || s.Kind == Poll || s.Kind == WaitSync
}

// IsBlocked reports whether a wait for a channel, a queue or a connection always comes before the step in its own
// frame. The tick of a timer is no such wait.
func (s *Step) IsBlocked() bool {
	holds := func(wait *Step) bool { return wait.Op().Class != ir.Time && s.Func().Dominates(wait.Ref, s.Ref) }
	return !s.Outside() && (s.Frame.Of(Await).Any(holds) || s.Frame.Of(Dequeue).Any(holds) || s.Frame.arrivals().Any(holds))
}

// IsArrival reports whether the step is one with which a loop takes its next connection or message.
func (s *Step) IsArrival() bool {
	isCall := s.Kind == Unseen || s.Kind == Call
	return isCall && s.InLoop() && known.SaysReceive(ir.ShortName(s.Op().Name))
}

// IsFromPeer reports whether the step is an arrival from the network, which nothing in the program can hold back.
func (s *Step) IsFromPeer() bool { return s.IsArrival() && known.ListensToPeers(s.Op().Name) }

// FollowsPeer reports whether the step runs for a connection or a datagram that its frame has taken.
func (s *Step) FollowsPeer() bool {
	return !s.Outside() && s.Frame.arrivals().Any(func(arrival *Step) bool {
		return arrival.IsFromPeer() && s.InLoop() && s.Func().Dominates(arrival.Ref, s.Ref)
	})
}

// arrivals returns the calls with which a loop takes its next connection or message.
func (f *Frame) arrivals() Steps {
	if f.receiving == nil {
		f.receiving = append(Steps{}, f.Steps.Where((*Step).IsArrival)...)
	}
	return f.receiving
}

// SharesLoop reports whether the step is in a loop that also has a step of one of the kinds.
func (s *Step) SharesLoop(kinds ...StepKind) bool {
	if !s.InLoop() {
		return false
	}
	loop, ok := s.Func().LoopAround(s.Ref)
	return ok && slices.ContainsFunc(kinds, func(kind StepKind) bool {
		return s.Frame.Of(kind).Any(func(other *Step) bool { return loop.Holds(other.Ref) })
	})
}

// RequestHandlers returns the request handlers that take one of the steps on their own goroutine.
func RequestHandlers(steps ...*Step) (handlers []*Frame) {
	for frame := range Above(steps, IsCall) {
		if frame.Func.Duty == known.ServesRequests {
			handlers = append(handlers, frame)
		}
	}
	return handlers
}

// IsOnDemand reports whether the step, or what it launches, runs only when a request, an event or an item arrives.
func (s *Step) IsOnDemand() bool {
	return slices.Contains([]Via{Request, Event, Scrape, Notice, Interrupt, Reconcile}, s.Via) || s.IsBlocked()
}

// IsUnasked reports whether some path leads to the step without any work having to arrive.
func (w *World) IsUnasked(step *Step) bool {
	if w.unasked == nil {
		w.unasked = w.FramesBelow(w.Scopes, func(s *Step) bool { return s.Callee != nil && !s.IsOnDemand() })
	}
	return w.unasked.Has(step.Frame) && !step.IsOnDemand()
}

// IsConcurrent reports whether the step can run on a launched goroutine.
func (w *World) IsConcurrent(step *Step) bool {
	if w.launched == nil {
		var roots []*Frame
		for _, launch := range w.Steps(Launch) {
			roots = append(roots, launch.Callee)
		}
		w.launched = w.FramesBelow(roots, InScope)
	}
	return w.launched.Has(step.Frame)
}

// CallsProbe reports whether a step runs a handler whose name or route says that it tells readiness.
func (s *Step) CallsProbe() bool {
	if s.Via != Request && s.Kind != Offer {
		return false
	}
	site := s.Origin()
	names := []string{ir.ShortName(site.Op().Name)}
	if s.Via == Request {
		names = append(names, s.Callee.Title())
	}
	for _, arg := range site.Op().Args {
		if route, ok := site.Func().Text(arg); ok {
			names = append(names, route)
		}
	}
	return slices.ContainsFunc(names, known.SaysReadinessProbe)
}

// IsShutdown reports whether a step waits until the program is told to stop, which can be at any time.
func (s *Step) IsShutdown() bool {
	op, fn := s.Op(), s.Func()
	if op.Kind != ir.Receive || op.Args[0] == ir.None {
		return false
	}
	channel := &fn.Ops[op.Args[0]]
	return known.IsStopSignal(op.Type, channel.Name) || op.Class == ir.Struct && known.SaysStop(ir.ShortName(fn.NameOf(op.Args[0]))) ||
		op.Class == ir.Struct && channel.Kind == ir.Param && (s.Object == nil || s.Object.Given)
}

// IsStartHook reports whether a scope is a method that is named as a start-up step, and handed to unseen code.
func (f *Frame) IsStartHook() bool {
	return f.Func.Receiver != "" && f.Callers.Any(Is(Offer)) && known.SaysStartup(f.Func.ShortName())
}
