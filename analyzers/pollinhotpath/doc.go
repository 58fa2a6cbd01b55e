// Package pollinhotpath defines an Analyzer that finds polls in places where every call, event or lock holder pays for
// the wait.
//
// A poll is a waiting helper of k8s.io/apimachinery/pkg/util/wait, a back-off library, a sleep or ticker loop on a
// condition, a select with a fresh timer, or a function that reaches one. One that runs on a goroutine of its own, or
// under sync.Once, blocks nobody twice. The checks are:
//
//   - poll-in-getter: each call or request waits again for a condition that comes true once.
//   - poll-in-handler: an informer's event handler polls or sleeps, and so holds up every later event.
//   - poll-under-lock: a poll or a sleep loop runs while a lock that others need is held.
//   - poll-in-reconcile (opt-in): a reconciler or queue worker polls where it could requeue.
//
// Run "startuplint explain CHECK" for examples. The analysis is in internal/polls.
package pollinhotpath
