package check

import (
	"fmt"
	"runtime/debug"
)

// A Fault is a panic inside the linter, turned into an error so that it spares the other packages.
type Fault struct {
	Cause string
	// Stack is for a bug report. The error's text leaves it out.
	Stack string
}

func (f *Fault) Error() string { return "internal error: " + f.Cause }

// Recover, when deferred, turns a panic into a *Fault and stores it in err.
func Recover(err *error) {
	if cause := recover(); cause != nil {
		*err = &Fault{Cause: fmt.Sprint(cause), Stack: string(debug.Stack())}
	}
}
