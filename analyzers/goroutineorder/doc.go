// Package goroutineorder defines an Analyzer that finds state which one goroutine uses before another has first set it.
//
// The race detector cannot see these bugs: the state is locked, and merely not there yet. Order comes from a call that
// returns, a channel, a WaitGroup, a Once, a Cond, a gate, or a guard that bails out while the state is unset. A mutex
// alone, the order of two go statements and a sleep give none. The checks are:
//
//   - early-ready: readiness is announced before the work that it stands for.
//   - sleep-ordering: only a sleep orders a use after a goroutine's first write.
//   - early-reader: a goroutine, a callback or the launcher uses state before its first assignment.
//   - early-reporter: a goroutine publishes state that a sibling first sets, and the initial value reads as an answer.
//
// Run "startuplint explain CHECK" for examples. The package may import report and harm, and what they may but for
// ir, summary and replay.
package goroutineorder
