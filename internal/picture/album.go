package picture

import (
	"cmp"
	"slices"

	"github.com/startuplint/startuplint/internal/check"
	"github.com/startuplint/startuplint/internal/output"
)

// An album makes the charts of a map.
type album struct {
	output.Map
	// stories has each thing with all its uses, in the order of Things.
	stories []story
}

// These bound, for each verdict, the uses of one thing that a chart shows.
const (
	usesInStory = 3
	usesInEntry = 2
)

func newAlbum(m output.Map) *album {
	a := &album{Map: m}
	for i := range m.Things {
		s := story{Thing: &m.Things[i], uses: m.Things[i].Uses}
		for j := range m.Findings {
			if f := &m.Findings[j].Finding; len(s.SpoiledBy(f)) > 0 {
				s.findings = append(s.findings, f)
			}
		}
		slices.SortStableFunc(s.findings, func(x, y *check.Finding) int { return cmp.Compare(x.Severity, y.Severity) })
		a.stories = append(a.stories, s)
	}
	return a
}

// paths returns each use once for each path to it.
func (s story) paths() (all []check.JudgedUse) {
	for _, u := range s.uses {
		all = append(all, u.Paths()...)
	}
	return all
}

// showing returns the story with some of the uses, the harmful ones first.
func (s story) showing(uses []check.JudgedUse, limit int) story {
	var harmful []check.Position
	for _, f := range s.findings {
		for _, u := range f.Uses {
			harmful = append(harmful, u.Position)
		}
	}
	rank := func(u check.JudgedUse) uint { return uint(slices.Index(harmful, u.Position)) } // Absent ones come last.
	s.uses = sample(slices.SortedStableFunc(slices.Values(uses), func(x, y check.JudgedUse) int { return cmp.Compare(rank(x), rank(y)) }), limit)
	return s
}

func chartOf(stories []story, launches []check.Event) chart {
	var d draft
	for _, s := range stories {
		d.tell(s)
	}
	return d.chart(launches)
}

func (a *album) ofThing(s story) chart {
	return chartOf([]story{s.showing(s.paths(), usesInStory)}, nil)
}

// ofFinding draws the things that a finding is about or, if there are none, its trace.
func (a *album) ofFinding(f *check.Finding) chart {
	var stories []story
	for _, s := range a.stories {
		if slices.Contains(s.findings, f) && len(stories) < usesInStory {
			s.findings = []*check.Finding{f}
			stories = append(stories, s.showing(s.SpoiledBy(f), usesInEntry))
		}
	}
	if len(stories) > 0 {
		return chartOf(stories, nil)
	}
	c := chart{lanes: []lane{{parent: noLane, runner: trace}}}
	c.rows = []row{{kind: head, text: f.Function, items: []item{{Event: check.Event{Place: check.Place{Position: f.Position}}}}}}
	for _, step := range f.Trace {
		r := row{kind: link, text: step.Note, items: []item{{Event: check.Event{Place: check.Place{Position: step.Position}}}}}
		c.rows = append(c.rows, r)
	}
	return c
}

// A program is an entry point with all that it does to the things.
type program struct {
	entry
	stories []story
}

// programs lists the commands, and the other entry points that start a cache or use a thing beside their caller.
// The one with the most things comes first.
func (a *album) programs() (all []*program) {
	byEntry := map[entry]*program{}
	enter := func(e entry) *program {
		if byEntry[e] == nil {
			byEntry[e] = &program{entry: e}
			all = append(all, byEntry[e])
		}
		return byEntry[e]
	}
	for _, launch := range a.Launches {
		if e := entryOf(launch); e.isCommand() {
			enter(e)
		}
	}
	for _, s := range a.stories {
		for _, e := range s.entries() {
			uses := slices.DeleteFunc(s.paths(), func(u check.JudgedUse) bool { return entryOf(u.Event) != e })
			enter(e).stories = append(enter(e).stories, s.showing(uses, usesInEntry))
		}
	}
	slices.SortStableFunc(all, func(x, y *program) int { return cmp.Compare(len(y.stories), len(x.stories)) })
	return all
}

func (e entry) isCommand() bool { return e.function == "main" }

func (s story) entries() (all []entry) {
	add := func(e check.Event, telling bool) {
		launches := slices.ContainsFunc(e.Route, func(hop check.Hop) bool { return hop.Runner == check.Goroutine })
		if at := entryOf(e); (telling || launches || at.isCommand()) && !slices.Contains(all, at) {
			all = append(all, at)
		}
	}
	for _, e := range s.Starts {
		add(e, s.Kind == check.Cache)
	}
	for _, u := range s.paths() {
		add(u.Event, false)
	}
	return all
}

// crowd is the number of things from which a program's chart keeps to its caches and its findings.
const crowd = 12

func (p *program) drawn() (stories []story) {
	if len(p.stories) < crowd {
		return p.stories
	}
	for _, s := range p.stories {
		if s.brief = len(s.findings) == 0; s.Kind == check.Cache || !s.brief {
			stories = append(stories, s)
		}
	}
	if stories == nil {
		return p.stories[:crowd]
	}
	return stories
}

func (a *album) ofProgram(p *program) chart {
	var d draft
	launches := slices.DeleteFunc(slices.Clone(a.Launches), func(e check.Event) bool { return entryOf(e) != p.entry })
	for _, s := range p.drawn() {
		d.tell(s)
	}
	if len(launches) > 0 {
		d.mark(d.reach(launches[0]).entry(), head, "")
	}
	return d.chart(launches)
}

// worstFirst puts the things with errors ahead of those with notes, and those ahead of the rest.
func (a *album) worstFirst() []story {
	return slices.SortedStableFunc(slices.Values(a.stories), func(x, y story) int { return slices.Compare(x.urgency(), y.urgency()) })
}

// urgency is least for a thing that an error names in its message.
func (s story) urgency() []int {
	if len(s.findings) == 0 {
		return []int{int(check.Note) + 1}
	}
	if s.findings[0].Subject == s.Subject {
		return []int{int(s.findings[0].Severity), 0}
	}
	return []int{int(s.findings[0].Severity), 1}
}
