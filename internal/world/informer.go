package world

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
	// Pinned marks one whose informers select a single object by name.
	Pinned bool
	// Creation is nil unless an entry point has made the factory.
	Creation *Step
	// Uncached lists the types that a manager's client reads from the API server.
	Uncached []string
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
	return i == other || i.Factory != nil && i.Factory == other.Factory && (i.Vague || other.Vague || i.Dynamic != other.Dynamic)
}

// isSuperseded reports whether the informer was made in a frame that has since been played anew, and has a twin there.
func (i *Informer) isSuperseded() bool {
	creation := i.Creation
	if i.Factory != nil {
		creation = i.Factory.Creation
	}
	return creation != nil && !creation.Frame.indexed
}
