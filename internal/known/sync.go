package known

// CountsDown reports whether the named Signal is one of several that a Join needs all of.
func CountsDown(callee string) bool { return callee == "sync.WaitGroup.Done" }

// IsTestHandle reports whether the type, spelled "path.Name", is what a test or a benchmark is given.
func IsTestHandle(name string) bool {
	return name == "testing.T" || name == "testing.TB" || name == "testing.B"
}
