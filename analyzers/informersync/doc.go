// Package informersync defines an Analyzer that finds code which trusts an informer's cache too early.
//
// It follows each informer from where it is made to where it is read, through fields, closures, interfaces and packages,
// and reports in the first package that can see both. Its checks are:
//
//   - swallowed-wait: a failed wait is turned into a made-up value and a nil error.
//   - empty-cache: a cache miss is answered with a made-up object, although HasSynced is true for an empty list.
//   - never-started: an informer is read or waited for, but nothing runs it.
//   - empty-wait: a wait has nothing to wait for.
//   - stopped-early: an informer lives only as long as the timeout of its first sync.
//   - ignored-wait: a wait with a deadline fails, and reads follow anyway.
//   - unsynced-read: a lister or store can be read before any wait that covers it.
//   - handler-not-synced: what a handler, a worker or a reconciler builds from events is used before it is complete.
//   - missing-index: a cache is read by an index that nothing has registered.
//   - manager-not-started: a controller-runtime manager's cached client is read before the manager starts.
//   - cache-lag (opt-in): the program expects a cache to show its own write, or acts for good on one miss.
//
// Run "startuplint explain CHECK" for examples. The package may import replay and what replay imports.
package informersync
