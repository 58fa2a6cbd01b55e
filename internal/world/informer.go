package world

import "github.com/startuplint/startuplint/internal/known"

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
	// Elects marks a manager whose options may turn leader election on.
	Elects bool
	// Title is what messages call a managed one: "manager", "cluster" or "cache".
	Title string
	// Tasks are what a manager has been handed.
	Tasks []*Task
	// Pinned marks one whose informers select a single object by name.
	Pinned bool
	// Resyncs marks one that is made with a short, constant resync period.
	Resyncs bool
	// Creation is nil unless an entry point has made the factory.
	Creation *Step
	// EscapedAt and Gap are as for an Informer.
	EscapedAt *Step
	Gap       *Gap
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
	// Dynamic marks one whose resource is named by a value, not by a type.
	Dynamic bool
	// Plural is that name in lower case, if the value is a constant.
	Plural string
	// Creation is nil unless an entry point has made the informer, without a factory.
	Creation *Step
	// EscapedAt is the first operation that handed it to unseen code, if known.
	EscapedAt *Step
	// Gap is the limit on size, if any, that hid some of what the program does to it.
	Gap *Gap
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
}

// MayBe reports whether two informers can be the same one at run time.
func (i *Informer) MayBe(other *Informer) bool {
	switch {
	case i == other:
		return true
	case i.Factory == nil, i.Factory != other.Factory:
		return false
	case i.Vague, other.Vague:
		return true
	}
	return i.mayName(other) || other.mayName(i)
}

// mayName reports whether the value that names the informer's resource can stand for the type of another.
func (i *Informer) mayName(typed *Informer) bool {
	if !i.Dynamic || typed.Dynamic {
		return false
	}
	return i.Plural == "" || typed.Name == "" || known.MayBePlural(i.Plural, typed.Name)
}

// isSuperseded reports whether the informer was made in a frame that has since been played anew, and has a twin there.
func (i *Informer) isSuperseded() bool {
	if i.Factory != nil {
		return i.Factory.IsSuperseded()
	}
	return i.Creation != nil && !i.Creation.Frame.indexed
}
