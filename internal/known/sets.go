package known

import "strings"

const setsPkg = "k8s.io/apimachinery/pkg/util/sets"

// A SetChange is what a function of package sets does to the map that a set is.
type SetChange uint8

// The changes.
const (
	LeavesSet SetChange = iota
	// MakesSet returns a set of its arguments.
	MakesSet
	// Inserts adds its arguments to the receiver.
	Inserts
	// Removes takes its arguments out of the receiver.
	Removes
	// LooksUp tells whether the receiver has its argument.
	LooksUp
)

// SetChangeOf returns what the named function does to a set.
func SetChangeOf(callee string) SetChange {
	member, ok := strings.CutPrefix(callee, setsPkg+".")
	switch {
	case !ok:
		return LeavesSet
	case strings.HasPrefix(member, "New"):
		return MakesSet
	case strings.HasSuffix(member, ".Insert"):
		return Inserts
	case strings.HasSuffix(member, ".Delete"):
		return Removes
	case strings.HasSuffix(member, ".Has"):
		return LooksUp
	}
	return LeavesSet
}
