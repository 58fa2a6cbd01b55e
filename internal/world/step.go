package world

import (
	"github.com/startuplint/startuplint/internal/ir"
)

// A Step is one thing that an operation does in a frame. An operation with several targets has a step for each.
type Step struct {
	Frame *Frame
	Ref   ir.Ref
	Kind  StepKind
	// Via tells how Callee is reached.
	Via Via
	// Later marks the launch of a handler for updates or deletions, which the first list does not call.
	Later bool
	// counts keeps the answer of Counts.
	counts ir.Truth
	Callee *Frame
	// Object is the variable, channel, lock, queue or group that the step acts on.
	Object   *Object
	Informer *Informer
	Factory  *Factory
	// Handler is the event handler that the step adds, launches or tests.
	Handler *Handler
	// Site is where a launched function was handed over, if that was earlier.
	Site *Step
	// Deadline is the timeout that ends a start, wait or pause, if any.
	Deadline *Object
	// Fields are the struct fields from which a wait's functions are taken.
	Fields []*Object
}

// An entry point's own frame has no operations, only steps with these Refs: the call, and launches that follow it.
const (
	EntryRef ir.Ref = -2
	ExitRef  ir.Ref = 1<<31 - 1
)

// Op returns the step's operation.
func (s *Step) Op() *ir.Op {
	switch s.Ref {
	case ExitRef:
		return s.Site.Op()
	case EntryRef:
		return &ir.Op{Kind: ir.Call, Line: s.Func().Line, Column: s.Func().Column}
	}
	return &s.Frame.Func.Ops[s.Ref]
}

// Func returns the function that the step is in.
func (s *Step) Func() *ir.Func { return s.Frame.Func }

// Precedes reports whether the step can run before another of the same frame.
func (s *Step) Precedes(other *Step) bool {
	if s.Outside() || other.Outside() {
		return s.Ref < other.Ref
	}
	return s.Func().Precedes(s.Ref, other.Ref)
}

// InLoop reports whether the step can run again in the same call.
func (s *Step) InLoop() bool { return !s.Outside() && s.Func().InLoop(s.Ref) }

// Outside reports whether unseen code takes the step, on behalf of an entry point.
func (s *Step) Outside() bool { return s.Ref == EntryRef || s.Ref == ExitRef }

// A StepKind tells what a Step does.
type StepKind uint8

// The kinds of step.
const (
	// Call runs Callee and goes on when it returns.
	Call StepKind = iota
	// Launch runs Callee on another goroutine. Awaiting Object, if set, joins it.
	Launch
	// Offer gives Callee to unseen code, which may call it at any time from now on.
	Offer
	// Unseen calls code that has no summary and no known meaning.
	Unseen

	// Create makes a Factory, or an Informer that has none.
	Create
	// Register asks a factory for Informer.
	Register
	// Start runs Informer, or all that Factory has.
	Start
	// TestSync asks whether Informer, or one Handler of it, has synced, or whether a gate is open.
	TestSync
	// WaitSync blocks for Informer or for all of Factory. With neither, it waits for the tests at the same operation.
	WaitSync
	// AddHandler gives Handler to Informer.
	AddHandler
	// Get reads one object from Informer's cache.
	Get
	// List reads many objects from Informer's cache.
	List
	// Fill puts an object into Informer's cache by hand.
	Fill
	// ClientRead reads through the cached client of Factory.
	ClientRead
	// AddIndex gives Informer the indexes that the operation names.
	AddIndex
	// AddTask hands a Task to the manager Factory.
	AddTask

	// Read loads the variable Object.
	Read
	// Write stores to the variable Object, or to one of its elements.
	Write
	// Signal closes, sends on or wakes Object.
	Signal
	// Await blocks until Object is signalled.
	Await
	// Lock takes Object.
	Lock
	// Unlock releases Object.
	Unlock
	// Enqueue adds to the work queue Object.
	Enqueue
	// Dequeue takes from the work queue Object.
	Dequeue
	// Sleep pauses once.
	Sleep
	// Poll is a library's waiting or retrying loop.
	Poll
	// Publish passes data out of the program.
	Publish
	// Announce tells a supervisor that the program is ready.
	Announce
	// Serve accepts requests until the server stops.
	Serve

	stepKinds
)

// Via tells how a step reaches its callee.
type Via uint8

// The ways to a callee.
const (
	// Direct passes the operation's own arguments.
	Direct Via = iota
	// Callback is a function that a library calls with arguments of its own.
	Callback
	// Condition is what a poll or a wait calls until it is satisfied.
	Condition
	// Repeated is called on a period.
	Repeated
	// Once is called on the first call only.
	Once
	// Reconcile is called by a controller for each object whose key is in its queue.
	Reconcile
	// Request is called for each HTTP or gRPC request.
	Request
	// Event is called for each event of an informer.
	Event
	// Scrape is called for each scrape of metrics.
	Scrape
	// Notice is called when a library has something to tell: a message, a tick or a change.
	Notice
	// Interrupt is called to stop a task of a group, as soon as any other has ended.
	Interrupt
)

// Steps is a list of steps.
type Steps []*Step

// Where returns the steps that satisfy keep.
func (steps Steps) Where(keep func(*Step) bool) Steps {
	var kept Steps
	for _, s := range steps {
		if keep(s) {
			kept = append(kept, s)
		}
	}
	return kept
}

// Of returns the steps of the given kinds.
func (steps Steps) Of(kinds ...StepKind) Steps {
	var set uint32
	for _, kind := range kinds {
		set |= 1 << kind
	}
	return steps.Where(func(s *Step) bool { return set&(1<<s.Kind) != 0 })
}
