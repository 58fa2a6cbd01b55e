package baseline

import (
	"slices"

	"github.com/startuplint/startuplint/internal/check"
)

// A Matcher holds findings against the entries of a baseline, and remembers which entries were needed.
type Matcher struct {
	records []*record
	// byPackage has the records under the package that their entries name.
	byPackage map[string][]*record
	source    Source
}

type record struct {
	Entry
	// needed tells that the entry's mistake is still there, and paired which of its uses are.
	needed bool
	paired []bool
}

// NewMatcher returns a Matcher that has seen no findings yet.
func NewMatcher(entries []Entry) *Matcher {
	m := &Matcher{byPackage: map[string][]*record{}, source: Source{}}
	for _, e := range entries {
		r := &record{Entry: e, paired: make([]bool, len(e.Uses))}
		m.records, m.byPackage[e.Package] = append(m.records, r), append(m.byPackage[e.Package], r)
	}
	return m
}

// Match tells what the baseline accepts of each finding of one package. The answer does not depend on other packages'
// findings, so it is the same under every driver.
func (m *Matcher) Match(pkg string, found []check.Finding) []check.Acceptance {
	all := check.Acceptances(found)
	m.matchUses(pkg, all)
	m.matchAnchors(pkg, all)
	return all
}

// A Leftover is an entry with only the uses that no finding has.
type Leftover struct {
	Entry
	// Whole is the entry as it was.
	Whole Entry
	// Needed tells that the entry matched a finding, at least in part.
	Needed bool
}

// Leftovers returns one for each entry.
func (m *Matcher) Leftovers() []Leftover {
	all := make([]Leftover, len(m.records))
	for i, r := range m.records {
		all[i] = Leftover{r.Entry, r.Entry, r.needed}
		all[i].Uses = r.Uses[:0:0]
		for j, use := range r.Uses {
			if !r.paired[j] {
				all[i].Uses = append(all[i].Uses, use)
			}
		}
	}
	return all
}

// A useKey is what must agree for a recorded use to pair with one that was found.
type useKey struct {
	check check.ID
	// function and code are those of the finding.
	function, code string
	use            Use
}

// loosenings drop more and more from a key. Close likenesses pair off first, so that of two alike uses, or two callers
// of one, the new one is left. The last lets a finding move, as it does when someone adds a wait that is too short.
var loosenings = []func(*useKey){
	func(*useKey) {},
	func(k *useKey) { k.code, k.use.File, k.use.Note = "", "", false },
	func(k *useKey) { k.use.Code = "" },
	func(k *useKey) { k.function = "" },
}

func keyOf(e Entry, use, looseness int) useKey {
	key := useKey{e.Check, e.Function, e.Code, e.Uses[use]}
	for _, loosen := range loosenings[:looseness+1] {
		loosen(&key)
	}
	return key
}

// matchUses pairs each use that format 2 records with at most one that was found.
func (m *Matcher) matchUses(pkg string, all []check.Acceptance) {
	type part struct{ finding, use int }
	found := make([]Entry, len(all))
	var free []part
	for i, a := range all {
		found[i] = m.source.Entry(pkg, a.Finding)
		for j := range found[i].Uses {
			free = append(free, part{i, j})
		}
	}
	for looseness := range loosenings {
		queues, taken := map[useKey][]part{}, map[part]bool{}
		for _, p := range free {
			key := keyOf(found[p.finding], p.use, looseness)
			queues[key] = append(queues[key], p)
		}
		for _, r := range m.byPackage[pkg] {
			for i, use := range r.Uses {
				key := keyOf(r.Entry, i, looseness)
				if r.paired[i] || len(queues[key]) == 0 {
					continue
				}
				p := queues[key][0]
				queues[key], taken[p], r.paired[i], r.needed = queues[key][1:], true, true, true
				if worsened := use.Note && !found[p.finding].Uses[p.use].Note; !worsened {
					all[p.finding].AcceptPart(p.use)
				}
			}
		}
		free = slices.DeleteFunc(free, func(p part) bool { return taken[p] })
	}
}
