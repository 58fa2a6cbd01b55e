// Package spelling suggests the valid name behind a mistyped one. It imports nothing else from this module.
package spelling

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
)

// longestName bounds both the cost of comparing and the length of a message.
const longestName = 80

// Unknown returns an error that quotes name and the nearest of the valid names, of which there must be at least one.
// Kind says what was expected, such as "check".
func Unknown(kind, name string, valid []string) error {
	if len(name) > longestName {
		name = name[:longestName] + "..."
	}
	lower := strings.ToLower(name)
	nearest := slices.MinFunc(valid, func(a, b string) int { return cmp.Compare(distance(lower, a), distance(lower, b)) })
	return fmt.Errorf("unknown %s %q; did you mean %q?", kind, name, nearest)
}

// distance counts edits, but takes a name that was cut short as a near miss.
func distance(typed, valid string) int {
	edits := levenshtein.ComputeDistance(typed, valid)
	if len(typed) > 3 && strings.Contains(valid, typed) {
		return min(edits, 2)
	}
	return edits
}
