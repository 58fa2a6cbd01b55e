package standalone

import (
	"cmp"
	"maps"
	"slices"

	"github.com/startuplint/startuplint/internal/check"
	"github.com/startuplint/startuplint/internal/load"
)

// A sighting is a thing as one package judges it.
type sighting struct {
	check.Thing
	from *load.Package
}

// A landmark is a position by which two packages' sightings are known to be of one thing.
type landmark struct {
	kind check.ThingKind
	check.Position
}

// landmarks has where the thing is made first. A library knows a thing that it is handed only by its uses.
func (s *sighting) landmarks() []landmark {
	all := []landmark{{s.Kind, s.Position}}
	for _, use := range s.Uses {
		all = append(all, landmark{s.Kind, use.Position})
	}
	return slices.DeleteFunc(all, func(l landmark) bool { return l.Line == 0 })
}

// wrappers are the calls through which the thing is read. A library that is handed a wrapper sees a use there.
func (s *sighting) wrappers() (all []landmark) {
	for _, use := range s.Uses {
		for _, call := range use.Calls {
			all = append(all, landmark{s.Kind, call})
		}
	}
	return all
}

// things returns each thing once, as the highest packages that see it judge it, with the worst verdict first.
func (s *survey) things() []check.Thing {
	var all []*sighting
	for _, p := range s.graph.Packages {
		if state := s.states[p]; state != nil {
			for _, thing := range state.things {
				all = append(all, &sighting{thing, p})
			}
		}
	}
	// Ties must not depend on the order in which the packages were named.
	slices.SortStableFunc(all, func(a, b *sighting) int { return cmp.Compare(a.from.Path, b.from.Path) })
	return merge(slices.DeleteFunc(highest(all), func(seen *sighting) bool {
		return s.states[seen.from].setup.settings.Excludes(seen.File)
	}))
}

// launches returns the launches of all packages, in an order that does not depend on the command line.
func (s *survey) launches() (all []check.Event) {
	byPath := func(a, b *load.Package) int { return cmp.Compare(a.Path, b.Path) }
	for _, p := range slices.SortedFunc(maps.Keys(s.states), byPath) {
		all = append(all, s.states[p].launches...)
	}
	return all
}

// highest drops the sightings of things that an importer sees too.
func highest(all []*sighting) (kept []*sighting) {
	byLandmark := map[landmark][]*sighting{}
	for _, s := range all {
		for _, l := range append(s.landmarks(), s.wrappers()...) {
			byLandmark[l] = append(byLandmark[l], s)
		}
	}
	below := dependencies{}
	above := map[*sighting]*sighting{}
	for _, s := range all {
		for _, l := range s.landmarks() {
			if i := slices.IndexFunc(byLandmark[l], func(other *sighting) bool { return below.of(other.from)[s.from] }); i >= 0 {
				above[s] = byLandmark[l][i]
				break
			}
		}
	}
	for _, s := range all {
		top := s
		for above[top] != nil {
			top = above[top]
		}
		if top == s {
			kept = append(kept, s)
		} else {
			top.inherit(s)
		}
	}
	return kept
}

// inherit takes over the early uses that only a dependency reaches. It reports them, so the map must not lose them.
func (s *sighting) inherit(lower *sighting) {
	for _, use := range lower.Uses {
		judged := slices.ContainsFunc(s.Uses, func(own check.JudgedUse) bool {
			return own.Position == use.Position || slices.Contains(own.Calls, use.Position)
		})
		if judged || use.Verdict != check.Early {
			continue
		}
		s.Uses = append(slices.Clip(s.Uses), use)
		if s.Verdict != check.Early {
			s.Verdict, s.Reason = use.Verdict, use.Reason
		}
	}
}

// dependencies remembers what packages import, directly or not.
type dependencies map[*load.Package]map[*load.Package]bool

func (d dependencies) of(p *load.Package) map[*load.Package]bool {
	if d[p] != nil {
		return d[p]
	}
	d[p] = map[*load.Package]bool{}
	for work := []*load.Package{p}; len(work) > 0; work = work[1:] {
		for imported := range work[0].Imports() {
			if !d[p][imported] {
				d[p][imported] = true
				work = append(work, imported)
			}
		}
	}
	return d[p]
}

// merge joins the things that have one position and name, as those have that several programs make.
func merge(all []*sighting) (merged []check.Thing) {
	slices.SortStableFunc(all, func(a, b *sighting) int {
		return cmp.Or(cmp.Compare(b.Verdict, a.Verdict), cmp.Compare(a.Kind, b.Kind), a.Position.Compare(b.Position), cmp.Compare(a.Name, b.Name))
	})
	type identity struct {
		landmark
		name string
	}
	index := map[identity]int{}
	for _, s := range all {
		id := identity{landmark{s.Kind, s.Position}, s.Name}
		i, seen := index[id]
		if !seen {
			index[id], merged = len(merged), append(merged, s.Thing)
			continue
		}
		t := &merged[i]
		t.Starts, t.Waits, t.Uses = slices.Concat(t.Starts, s.Starts), slices.Concat(t.Waits, s.Waits), slices.Concat(t.Uses, s.Uses)
	}
	for i := range merged {
		t := &merged[i]
		uses := slices.SortedStableFunc(slices.Values(t.Uses), func(a, b check.JudgedUse) int {
			return cmp.Or(cmp.Compare(b.Verdict, a.Verdict), a.Position.Compare(b.Position))
		})
		t.Starts, t.Waits, t.Uses = check.Distinct(t.Starts), check.Distinct(t.Waits), check.Distinct(uses)
	}
	return merged
}

// outlines keeps of each thing only what things needs to tell its verdict.
func outlines(things []check.Thing) []check.Thing {
	brief := make([]check.Thing, len(things))
	for i, t := range things {
		brief[i] = check.Thing{Kind: t.Kind, Name: t.Name, Subject: t.Subject, Event: check.Event{Place: t.Place}, Verdict: t.Verdict}
		for _, use := range t.Uses {
			brief[i].Uses = append(brief[i].Uses, check.JudgedUse{Event: check.Event{Place: use.Place}, Verdict: use.Verdict, Calls: use.Calls})
		}
	}
	return brief
}
