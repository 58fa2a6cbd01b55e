package kubegate

import (
	"cmp"
	"strings"
)

// An order places one resource version relative to another.
type order int

const (
	older order = iota - 1
	same
	newer
	unordered
)

// compareVersions orders two versions of one resource type. They are positive
// decimal numbers of any length; anything else can at most be the same.
// apimachinery has such a function only from v0.35.
func compareVersions(a, b string) order {
	switch {
	case a == b && a != "":
		return same
	case isPositiveDecimal(a) && isPositiveDecimal(b):
		return order(cmp.Or(cmp.Compare(len(a), len(b)), cmp.Compare(a, b)))
	}
	return unordered
}

func isPositiveDecimal(s string) bool {
	return s != "" && s[0] != '0' && strings.Trim(s, "0123456789") == ""
}
