// Package informersync defines an Analyzer that finds code which trusts an informer's cache too early.
//
// It follows each informer from where it is made to where it is read, through fields, closures, interfaces and packages,
// and reports in the lowest package that can see both. A finding stands on the line to edit. It is an error if the early
// answer does lasting harm, and a note, which is hidden by default, if that heals. The checks are:
//
//   - empty-cache: a miss is answered with a made-up object, although HasSynced is true for an empty list.
//   - swallowed-wait: a failed wait is turned into a made-up value, or leaves the program unhealthy for good.
//   - unsynced-read: a lister or store can be read before any wait that covers it.
//   - never-started: an informer or a manager's cache is read or waited for, but nothing runs it.
//   - empty-wait: a wait has nothing to wait for.
//   - ignored-wait: a wait with a deadline can fail, and reads follow anyway.
//   - handler-not-synced: what a handler, a worker or a reconciler builds from events is used before it is complete.
//   - stopped-early: an informer lives only as long as the timeout of its first sync.
//   - manager-not-started: a controller-runtime manager's cache is read, or waited for, before the manager starts.
//   - missing-index: a cache is read by an index that nothing has registered.
//   - cache-lag (opt-in): the program expects a cache to show its own write, or acts for good on one miss.
//
// Run "startuplint explain CHECK" for examples.
package informersync
