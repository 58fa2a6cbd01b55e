// Package kubegate provides gates for client-go, v0.33 or later. It imports
// package [gate], client-go's cache package and apimachinery.
//
// [Synced] is a gate on the first sync of informers. That is enough for a
// program that handles whatever objects there are.
//
// [Track] is a gate on one object that the program expects to exist. A sync
// proves nothing there: an empty list satisfies HasSynced, and the cache stays
// empty for as long as its watch is broken.
package kubegate
