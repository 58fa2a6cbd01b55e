package known

// CountsDown reports whether the named Signal is one of several that a Join needs all of.
func CountsDown(callee string) bool { return callee == "sync.WaitGroup.Done" }
