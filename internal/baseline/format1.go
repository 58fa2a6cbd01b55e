package baseline

import (
	"maps"
	"path/filepath"
	"slices"

	"github.com/startuplint/startuplint/internal/check"
)

// crowdSize is the number of unsynced reads at one position from which format 1 has one entry for them all.
const crowdSize = 4

// A site is a place where format 1 can know a finding, with the findings that now answer to it.
type site struct {
	check.Anchor
	findings []check.Acceptance
	taken    bool
}

// matchAnchors pairs each entry of format 1 with at most one site, which may lie in another package.
func (m *Matcher) matchAnchors(pkg string, all []check.Acceptance) {
	sites := sitesOf(pkg, all)
	var waiting []*record
	for _, path := range slices.Sorted(maps.Keys(sites)) {
		waiting = append(waiting, m.byPackage[path]...)
	}
	waiting = slices.DeleteFunc(waiting, func(r *record) bool { return r.Uses != nil })
	sameCode := func(r *record, s *site) bool { return r.Code == m.source.code(s.Position) }
	// Equal lines pair off first, so that of two alike findings the new one is shown. A finding has several sites,
	// so the other entries go to the findings that still lack one.
	for _, fits := range []func(*record, *site) bool{
		func(r *record, s *site) bool { return sameCode(r, s) && r.File == filepath.Base(s.File) },
		sameCode,
		func(_ *record, s *site) bool { return !s.settled() },
	} {
		waiting = slices.DeleteFunc(waiting, func(r *record) bool {
			near := sites[r.Package]
			i := slices.IndexFunc(near, func(s *site) bool { return !s.taken && s.is(r.Entry) && fits(r, s) })
			if i >= 0 {
				r.needed, near[i].taken = true, true
				near[i].accept(near)
			}
			return i >= 0
		})
	}
	// Several findings of format 1 can have become one.
	for _, r := range waiting {
		r.needed = r.needed || slices.ContainsFunc(sites[r.Package], func(s *site) bool { return !s.taken && s.is(r.Entry) })
	}
}

// sitesOf returns the findings' anchors, and then their own places, by package.
func sitesOf(pkg string, all []check.Acceptance) map[string][]*site {
	byPackage, known := map[string][]*site{}, map[check.Anchor]*site{}
	for _, a := range all {
		own := check.Anchor{Place: check.Place{Position: a.Position, Package: pkg, Function: a.Function}, Check: a.Check, Subject: a.Subject}
		for _, anchor := range append(slices.Clip(a.Anchors), own) {
			anchor.Lent = false
			if known[anchor] == nil {
				known[anchor] = &site{Anchor: anchor}
				byPackage[anchor.Package] = append(byPackage[anchor.Package], known[anchor])
			}
			known[anchor].findings = append(known[anchor].findings, a)
		}
	}
	return byPackage
}

func (s *site) is(e Entry) bool {
	return s.Function == e.Function && s.Check == e.Check && s.Subject == e.Subject
}

func (s *site) settled() bool {
	return !slices.ContainsFunc(s.findings, func(a check.Acceptance) bool { return !a.HasAccepted(s.Subject) })
}

// accept accepts what the site stands for, and the whole crowd if it is in one with others of its package.
func (s *site) accept(near []*site) {
	crowd := slices.DeleteFunc(slices.Clone(near), func(other *site) bool { return other.Position != s.Position || other.Check != s.Check })
	if s.Check != check.UnsyncedRead || len(crowd) < crowdSize {
		crowd = []*site{s}
	}
	for _, member := range crowd {
		for _, a := range member.findings {
			a.AcceptSubject(member.Subject)
		}
	}
}
