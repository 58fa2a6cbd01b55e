package check

import "slices"

// The names of the analyzers.
const (
	informerSync   = "informersync"
	goroutineOrder = "goroutineorder"
	pollInHotPath  = "pollinhotpath"
	// noAnalyzer stands in the analyzer column for bad-directive, which all three share.
	noAnalyzer = "startuplint"
)

// An Entry describes a check. Its longer text is texts/ID.md.
type Entry struct {
	ID       ID
	Analyzer string
	// OptIn marks a check that is off until it is enabled.
	OptIn bool
	// Summary is one sentence.
	Summary string
}

var catalog = []Entry{
	{EmptyCache, informerSync, false, "A miss in a cache that is synced but empty is answered with a made-up object."},
	{SwallowedWait, informerSync, false, "A failed wait is turned into a made-up value and a nil error."},
	{UnsyncedRead, informerSync, false, "A lister or store can be read before any wait that covers it."},
	{NeverStarted, informerSync, false, "An informer is read or waited for, but nothing runs it."},
	{EmptyWait, informerSync, false, "A wait for caches waits for nothing."},
	{IgnoredWait, informerSync, false, "A wait with a deadline can fail, and the cache is read all the same."},
	{HandlerNotSynced, informerSync, false, "State that is built from an informer's events is used before it is complete."},
	{StoppedEarly, informerSync, false, "An informer stops when the timeout for its first sync ends."},
	{ManagerNotStarted, informerSync, false, "A manager's cache is read, or waited for, before the manager starts."},
	{MissingIndex, informerSync, false, "A cache is read by an index that nothing has registered."},
	{CacheLag, informerSync, true, "A cache is trusted to hold the latest write."},
	{EarlyReporter, goroutineOrder, false, "A goroutine publishes state before a sibling goroutine first sets it."},
	{EarlyReader, goroutineOrder, false, "State is used before its first assignment on another goroutine."},
	{EarlyReady, goroutineOrder, false, "Readiness is announced before the work that it stands for."},
	{SleepOrdering, goroutineOrder, false, "Only a sleep orders a use after a goroutine's first write."},
	{PollInGetter, pollInHotPath, false, "Each call of a getter or request handler waits again for a condition that comes true once."},
	{PollInHandler, pollInHotPath, false, "An informer's event handler polls or sleeps, and holds up every later event."},
	{PollUnderLock, pollInHotPath, false, "A poll runs while a lock that others need is held."},
	{PollInReconcile, pollInHotPath, true, "A reconciler or queue worker polls where it could requeue."},
	{BadDirective, noAnalyzer, false, "A //startuplint:ignore comment is faulty or silences nothing."},
}

// Catalog returns every check, grouped by analyzer.
func Catalog() []Entry { return slices.Clone(catalog) }

// Lookup returns the entry of a check.
func Lookup(id ID) (Entry, bool) {
	i := slices.IndexFunc(catalog, func(e Entry) bool { return e.ID == id })
	if i < 0 {
		return Entry{}, false
	}
	return catalog[i], true
}

// IDs returns the id of every check.
func IDs() []string {
	ids := make([]string, len(catalog))
	for i, e := range catalog {
		ids[i] = string(e.ID)
	}
	return ids
}
