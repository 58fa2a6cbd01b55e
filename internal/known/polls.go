package known

import "strings"

// IntervalArgument returns the index of the argument that gives a Poll's pause, or -1.
func IntervalArgument(callee string) int {
	name, ok := strings.CutPrefix(callee, waitPkg+".")
	switch {
	case !ok || !strings.HasPrefix(name, "Poll"):
		return -1
	case strings.Contains(name, "Context"):
		return 1
	}
	return 0
}

// NeverGivesUp reports whether a Poll goes on for ever while it is not satisfied.
func NeverGivesUp(callee string, hasZeroTimeout bool) bool {
	switch strings.TrimPrefix(callee, waitPkg+".") {
	case "PollInfinite", "PollImmediateInfinite":
		return true
	case "Poll", "PollImmediate":
		return hasZeroTimeout
	}
	return false
}
