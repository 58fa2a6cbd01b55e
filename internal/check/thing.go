package check

// A Verdict says whether a use comes after the thing that it uses is ready. The worse one is the greater.
type Verdict uint8

// The verdicts.
const (
	// Unread is for a thing that nothing uses.
	Unread Verdict = iota
	// Ordered means that every path to the use passes something that makes the thing ready, or that it cannot run.
	Ordered
	// Unknown means that the analysis cannot tell. It is never a finding.
	Unknown
	// Early means that a path reaches the use with nothing of the kind on it.
	Early
)

func (v Verdict) String() string { return [...]string{"unread", "ordered", "unknown", "early"}[v] }

// A ThingKind tells a cache from a variable.
type ThingKind string

// The kinds of thing.
const (
	Cache ThingKind = "cache"
	// State is a variable that one goroutine first sets and another uses.
	State ThingKind = "state"
)

// CacheAnalyzer names the one analyzer whose things are caches.
const CacheAnalyzer = informerSync

// A Thing is a cache or a piece of start-up state, as one package sees it.
type Thing struct {
	Kind ThingKind
	// Name is such as "Secret informer" or "Daemon.probed". Subject is what findings about the thing call it.
	Name, Subject string
	// Event is where the thing is made, or first requested.
	Event
	// Verdict and Reason are those of the worst use.
	Verdict Verdict
	Reason  string
	// Starts run an informer, or first set a variable. Waits hold code back until the thing is ready.
	Starts, Waits []Event
	Uses          []JudgedUse
	// Doubt is, for an unknown thing, where the analysis lost track of it, if there is such a place.
	Doubt Event
}

// A Timeline is what a package does on its way up. Only its events have routes.
type Timeline struct {
	Things []Thing
	// Launches start the package's goroutines, whether or not those touch a thing.
	Launches []Event
}

// An Event is something that a program does on its way up.
type Event struct {
	Place
	// Route leads from an entry point to the event. Its last hop is the event itself.
	Route []Hop
	// Action is a phrase such as "gives a signal". Only the events of a proof have it.
	Action string
}

// A Hop is one operation on a route. Routes that begin with equal hops are in one call of one function after them.
type Hop struct {
	Place
	// Rank orders the operations of one function, as they first run.
	Rank int
	// Callee names what the hop calls or launches. The first hop of a route calls the entry point.
	Callee string
	// Runner is set if the callee runs beside its caller.
	Runner Runner
}

// A Runner says what runs a function beside the code that named it.
type Runner string

// The runners.
const (
	Goroutine      Runner = "goroutine"
	EventHandler   Runner = "event handler"
	RequestHandler Runner = "request handler"
	Reconciler     Runner = "reconciler"
	// Callback is a function that a library, or code that is out of sight, may call at any time.
	Callback Runner = "callback"
)

// A JudgedUse is a use with its verdict.
type JudgedUse struct {
	Event
	Verdict Verdict
	Reason  string
	// Calls has the last few that lead to the use. A dependency that cannot see into one takes that for the use.
	Calls []Position
	// Proof lists, for an ordered use, what happens before it, each event before the next: a wait, say, then the close
	// of a channel, then the receive from it.
	Proof []Event
	// Missing is, for an early use, the operation before which a wait belongs, or the wait that leaves the thing out.
	Missing Event
	// Others are, for an early use, further paths to it: from other goroutines, or past other places for a wait.
	Others []JudgedUse
}

// Paths returns the use once for each path to it.
func (u JudgedUse) Paths() []JudgedUse { return append([]JudgedUse{u}, u.Others...) }

// A Gap is a place where a limit on size cut the analysis short, and left a verdict unknown.
type Gap struct {
	Place
	Reason string
}
