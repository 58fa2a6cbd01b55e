// Package replay plays a package's summaries from its entry points, following each value to where it was made. The
// result is a World: a graph of calls and launches whose steps name the very informer, variable or channel that they
// touch. Checks ask it what can happen before what. It may import known, summary and check, and never go/ssa.
package replay

import (
	"github.com/startuplint/startuplint/internal/check"
	"github.com/startuplint/startuplint/internal/ir"
	"github.com/startuplint/startuplint/internal/known"
)

// A World is everything that a package's entry points can do.
type World struct {
	Program *ir.Program
	// Package is the one under analysis.
	Package *ir.Package
	// Scopes are the frames that unseen code calls: entry points, and callbacks given to unseen code.
	// Nothing is known of the order between two of them.
	Scopes []*Frame
	// Frames holds every frame once, callers first.
	Frames    []*Frame
	Informers []*Informer
	Factories []*Factory
	// Cells are the variables that some step reads or writes.
	Cells []*Object
	// Limits are the places where a limit on size or depth cut the analysis short.
	Limits []check.Step

	steps [stepKinds]Steps
	// work counts the steps that queries have visited.
	work              int
	gaveUp            bool
	launched, unasked map[*Frame]bool
	outcomes          map[assumption]*ir.Outcome
}

// Steps returns all steps of one kind.
func (w *World) Steps(kind StepKind) Steps { return w.steps[kind] }

// A Frame is a function with particular arguments. Calls with the same arguments share one frame.
type Frame struct {
	Func *ir.Func
	// Steps are in the order of the function's operations.
	Steps Steps
	// Callers are the steps that call or launch this frame.
	Callers Steps
	// IsScope marks a member of World.Scopes.
	IsScope bool
	// Constructor is the entry point that made this entry point's receiver, if any.
	Constructor *Frame

	args, results []Value
	running       bool
	// stale marks a frame that read a variable which has since got its first value.
	stale bool
	// fresh marks a frame that returns something that it made, so two calls must not share it.
	fresh   bool
	indexed bool
	// number is the index in World.Frames.
	number int
	// kinds is the set of the steps' kinds.
	kinds  uint32
	byKind map[StepKind]Steps
	holds  *frameHolds
	// receiving caches arrivals.
	receiving Steps
}

// A Step is one thing that an operation does in a frame. An operation with several targets has a step for each.
type Step struct {
	Frame *Frame
	Ref   ir.Ref
	Kind  StepKind
	// Via tells how Callee is reached.
	Via Via
	// Later marks the launch of a handler for updates or deletions, which the first list does not call.
	Later  bool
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
	entryRef ir.Ref = -2
	last     ir.Ref = 1<<31 - 1
)

// Op returns the step's operation.
func (s *Step) Op() *ir.Op {
	switch s.Ref {
	case last:
		return s.Site.Op()
	case entryRef:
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
func (s *Step) Outside() bool { return s.Ref == entryRef || s.Ref == last }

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
	// ClientRead reads through the cached client of Factory.
	ClientRead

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
	// Request is called for each HTTP or gRPC request.
	Request
	// Event is called for each event of an informer.
	Event
	// Scrape is called for each scrape of metrics.
	Scrape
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

// A Factory starts informers together. A controller-runtime manager or cache is one too.
type Factory struct {
	Informers []*Informer
	// Steps are those that act on the whole factory.
	Steps Steps
	// Given marks one that was made by unseen code.
	Given bool
	// Escaped marks one that unseen code has been handed, and Exposed one that the package's callers can reach.
	Escaped, Exposed bool
	// EscapedRunning marks one that unseen code has been handed after its Start.
	EscapedRunning bool
	// Lost marks one that is kept in a registry, so that not even its starts are all known.
	Lost bool
	// Managed marks a controller-runtime manager or cache.
	Managed bool
	// Bypassed marks a manager whose options may send reads past its cache.
	Bypassed bool

	pinned, started bool
	// creation is nil unless an entry point has made the factory.
	creation *Step
	uncached []string
	byKey    map[string]*Informer
	views    map[known.Shape]*Object
}

// An Informer is one cache and what fills it. A gate is modelled as an informer without a cache.
type Informer struct {
	Factory *Factory
	// Resource is the cached type as "path.Name", if known.
	Resource string
	// Name is what messages call it.
	Name     string
	Steps    Steps
	Handlers []*Handler
	// Given, Escaped and Exposed are as for a Factory.
	Given, Escaped, Exposed bool
	// Pinned marks one that selects a single object by name.
	Pinned bool
	// Vague marks one whose resource is chosen at run time, so it may be any other of its factory.
	Vague bool
	// Manual marks a store that nothing feeds, or that the program fills by hand.
	Manual bool
	// Reflector marks a store that a bare reflector fills, which has no HasSynced.
	Reflector bool
	// Gate marks a gate, and Covers lists the informers whose sync opens it.
	Gate   bool
	Covers []*Informer

	// ReturnedBy holds the entry points that hand a lister or store to their callers.
	ReturnedBy []*Frame

	started, dynamic bool
	creation         *Step
	views            map[known.Shape]*Object
}

// A Handler is one registration of an event handler.
type Handler struct {
	Informer *Informer
	// Added is the step that registers it.
	Added *Step
	// Steps are those that run or test it.
	Steps Steps
	// Escaped marks one whose registration's HasSynced is taken, or that unseen code or the package's callers can reach.
	Escaped bool

	functions Value
	launched  bool
}
