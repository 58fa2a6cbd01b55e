// Package baseline records the findings that a team has accepted, and tells new ones from them.
// Of this module it imports only check and atomicfile.
package baseline

import (
	"cmp"
	"crypto/sha256"
	"fmt"

	"github.com/startuplint/startuplint/internal/check"
)

// An Entry stands for one finding. It holds no line number, folder or message, so it outlives moved lines, another
// checkout and new wording.
type Entry struct {
	// Package is an import path.
	Package string `json:"package"`
	// File is a base name. It is for the reader, and plays no part in matching.
	File     string   `json:"file"`
	Function string   `json:"function"`
	Check    check.ID `json:"check"`
	Subject  string   `json:"subject"`
	// Code is the finding's line of source. It only tells apart findings that are otherwise alike.
	Code string `json:"code"`
}

// identity returns the entry with only the fields that must agree for a match.
func (e Entry) identity() Entry {
	e.File, e.Code = "", ""
	return e
}

func compare(a, b Entry) int {
	return cmp.Or(
		cmp.Compare(a.Package, b.Package), cmp.Compare(a.File, b.File), cmp.Compare(a.Function, b.Function),
		cmp.Compare(a.Check, b.Check), cmp.Compare(a.Subject, b.Subject), cmp.Compare(a.Code, b.Code),
	)
}

// Match pairs each accepted entry with at most one that was found. It tells for each found entry whether it is known,
// and returns the accepted entries that are left over.
func Match(accepted, found []Entry) (known []bool, unmatched []Entry) {
	known = make([]bool, len(found))
	unmatched = accepted
	// Equal entries pair off first, so that of two alike findings the one that is shown is the new one.
	for _, key := range []func(Entry) Entry{func(e Entry) Entry { return e }, Entry.identity} {
		candidates := map[Entry][]int{}
		for i, e := range found {
			if !known[i] {
				candidates[key(e)] = append(candidates[key(e)], i)
			}
		}
		var left []Entry
		for _, e := range unmatched {
			if queue := candidates[key(e)]; len(queue) > 0 {
				known[queue[0]], candidates[key(e)] = true, queue[1:]
			} else {
				left = append(left, e)
			}
		}
		unmatched = left
	}
	return known, unmatched
}

// Fingerprints returns a distinct name for each entry, which lasts as long as the entry would match.
func Fingerprints(entries []Entry) []string {
	names := make([]string, len(entries))
	seen := map[Entry]int{}
	for i, e := range entries {
		seen[e.identity()]++
		digest := sha256.Sum256(fmt.Appendf(nil, "%q %q %q %q", e.Package, e.Function, e.Check, e.Subject))
		names[i] = fmt.Sprintf("%x:%d", digest[:8], seen[e.identity()])
	}
	return names
}
