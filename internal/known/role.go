package known

// A Role is what a call does, as far as start-up order is concerned.
type Role uint8

// The roles of calls. Unless a comment says otherwise, "its functions" are all the function values among the arguments.
const (
	// Unknown code may keep its arguments and call back at any time.
	Unknown Role = iota
	// Inert computes its result from its arguments and has no effect that matters. Logs and metrics are inert.
	Inert
	// Alias returns its arguments, or their elements, in another form.
	Alias
	// Exit never returns.
	Exit

	// Launch runs its functions on other goroutines, from now on. Join on the receiver waits for them.
	Launch
	// Enlist hands a task to the receiver, which launches it on RunEnlisted.
	Enlist
	// RunEnlisted launches the receiver's tasks side by side.
	RunEnlisted
	// Handle registers a request handler, which runs once Serve reaches it.
	Handle
	// Serve launches the request handlers that its arguments hold.
	Serve
	// Hold returns a value that keeps its functions for Collect.
	Hold
	// Collect lets a scrape call the collectors or functions that it is given.
	Collect
	// Repeat calls its function at once, and then on a period.
	Repeat
	// Once calls its function on the first call only.
	Once
	// OnceFunc returns a function that calls the given one on its first call only.
	OnceFunc

	// Poll calls its functions, with pauses, until they are satisfied.
	Poll
	// Retry repeats an operation that failed.
	Retry
	// Sleep pauses the caller.
	Sleep
	// Timer returns a channel or ticker that fires after its first argument.
	Timer
	// Deadline returns a context that ends on a timeout.
	Deadline
	// Signal wakes those who Join the receiver.
	Signal
	// Join blocks until the receiver is signalled.
	Join
	// Lock takes the receiver.
	Lock
	// Unlock releases the receiver.
	Unlock

	// Load reads the variable at its first argument.
	Load
	// Store writes its last argument to the variable at its first.
	Store
	// Update changes part of the variable at its first argument, or counts it up or down.
	Update

	// Publish passes its arguments out of the program.
	Publish
	// APICreate publishes a new object to an API server.
	APICreate
	// APIWrite publishes a change to an object.
	APIWrite
	// APIRead asks an API server, or a client's cache.
	APIRead
	// Announce tells a supervisor or a probe that the program is ready.
	Announce
	// Enqueue adds an item to a work queue.
	Enqueue
	// Dequeue takes the next item from a work queue.
	Dequeue
	// Attempts tells how often an item has been queued again.
	Attempts

	// WaitForSync blocks until the HasSynced functions or checkers that it is given agree.
	WaitForSync
	// DeclaredWait is a wait that the settings name.
	DeclaredWait
	// NewReflector returns something that fills the store that it is given.
	NewReflector
	// ListStore reads the store that it is given.
	ListStore
	// TestForSync tells, without blocking, whether the checker that it is given has synced.
	TestForSync
	// NewRunningInformer returns the store and the controller of an informer that it runs itself.
	NewRunningInformer
	// NewClient returns a client, which reads from a cache only if its options give one.
	NewClient
	// NewController returns a controller of the manager that it is given, or a builder of one.
	NewController
	// NewWebhook returns a builder of webhooks for the manager that it is given.
	NewWebhook
	// NewSource returns a source of a controller's events, which waits for the cache that it is given.
	NewSource
	// Upsert reads an object through the client that it is given, calls its function, and publishes the outcome.
	Upsert
	// WithValue returns a context that holds its last argument under a key.
	WithValue
	// ValueOf returns what a context holds under a key.
	ValueOf
	// NewGate returns a gate that is opened by hand.
	NewGate
	// NewSyncedGate returns a gate that opens when the informers that it is given have synced.
	NewSyncedGate
	// NewTracker returns a gate on one object.
	NewTracker
)

// Publishes reports whether the call passes its arguments out of the program.
func (r Role) Publishes() bool { return r == Publish || r == APICreate || r == APIWrite || r == Upsert }

// A Formula says how a computed value follows from its operands being zero or not.
// "Zero" stands for nil, false, 0, empty and the zero time alike.
type Formula uint8

// The formulas.
const (
	// Mixed tells nothing.
	Mixed Formula = iota
	// Same is zero exactly when its operand is.
	Same
	// Not is zero exactly when its operand is not.
	Not
	// ZeroOnly is zero when its operand is, and unknown otherwise.
	ZeroOnly
	// Absent tests whether an error says "not found". Like ZeroOnly, it is false of a nil error.
	Absent
	// Greater tests whether the first operand exceeds the second.
	Greater
	// Less tests whether the second operand exceeds the first.
	Less
	// Minus takes the second operand from the first.
	Minus
	// Sum adds two numbers, which are taken not to be negative.
	Sum
	// Failure is never zero: it is a new error.
	Failure
	// Divides panics if its second operand, an integer that is not a constant, is zero.
	Divides
)
