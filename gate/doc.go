// Package gate orders a program's start-up without polling and without
// made-up values. It imports only the standard library.
//
// A [Gate] is a named, one-way fact, "this is ready", that code can test, wait
// on and serve as a health check. A [Value] is a gate that opens on the first
// value it is given.
//
// # The budget
//
// A gate is created with a budget, which limits all waits on it together and
// runs from the gate's creation. Once it is spent, every wait returns at once,
// and the gate can still open later. So create a gate once, beside the thing
// that it stands for: a gate created in a getter gives each call a new budget.
//
// # Errors
//
// A shut gate answers with an error that names the gate and the last reported
// cause, and that matches [ErrNotReady]. The error does not unwrap to the
// cause, so that "not ready" is never mistaken for the cause's "not found".
package gate
