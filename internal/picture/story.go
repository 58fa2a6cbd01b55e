package picture

import (
	"fmt"
	"slices"
	"strings"

	"github.com/startuplint/startuplint/internal/check"
)

// A story is a thing with the uses that a chart shows.
type story struct {
	*check.Thing
	uses []check.JudgedUse
	// findings are those about the thing.
	findings []*check.Finding
	// brief leaves out the informer's lane, and where the analysis lost track.
	brief bool
}

// maxOthers bounds a story's starts, and its waits that no use is shown to rest on.
const maxOthers = 3

// tell adds the events of a story.
func (d *draft) tell(s story) {
	t := &teller{draft: d, story: s, shown: map[check.Position]*mark{}}
	if s.Kind == check.Cache {
		t.addInformer()
		t.addProofs()
	} else {
		t.addProofs()
		t.addWrites()
	}
	t.addWaits()
	if s.Doubt.Line > 0 && !s.brief {
		d.add(doubt, item{Event: s.Doubt, thing: s.Thing, note: s.Reason})
	}
	for _, u := range s.uses {
		if u.Verdict != check.Early {
			continue
		}
		t.addRemedy(u)
		for _, readiness := range t.readiness {
			d.wishes = append(d.wishes, edge{t.use(u), readiness})
		}
	}
	if s.Kind == check.Cache && len(t.readiness) > 0 {
		for _, proven := range t.proven {
			d.proofs = append(d.proofs, edge{t.readiness[0], proven})
		}
	}
}

type teller struct {
	*draft
	story
	// shown holds the starts and waits that are marked.
	shown map[check.Position]*mark
	// readiness holds the marks at which the thing can become ready, and proven the waits that hold a use back.
	readiness, proven []*mark
}

func (t *teller) use(u check.JudgedUse) *mark {
	m := t.mark(t.reach(u.Event), use, u.Verdict.String()).with(item{Event: u.Event, thing: t.Thing, note: u.Reason})
	m.verdict = u.Verdict
	return m
}

// addProofs adds each use, with what holds it back.
func (t *teller) addProofs() {
	for _, u := range t.uses {
		next := t.use(u)
		for _, e := range slices.Backward(u.Proof) {
			m := t.step(e)
			t.proofs, next = append(t.proofs, edge{m, next}), m
		}
	}
}

func (t *teller) step(e check.Event) *mark {
	at := func(other check.Event) bool { return other.Position == e.Position }
	switch {
	case t.Kind == check.State && slices.ContainsFunc(t.Starts, at):
		return t.show(firstWrite, e)
	case slices.ContainsFunc(t.Waits, at):
		m := t.show(wait, e)
		t.proven = append(t.proven, m)
		return m
	}
	return t.add(link, item{Event: e, thing: t.Thing, note: e.Action})
}

func (t *teller) show(k kind, e check.Event) *mark {
	m := t.add(k, item{Event: e, thing: t.Thing})
	if t.shown[e.Position] = m; k == firstWrite {
		t.readiness = append(t.readiness, m)
	}
	return m
}

// nearby returns the events that lie under an entry point of the story.
func (s story) nearby(events []check.Event) []check.Event {
	return slices.DeleteFunc(slices.Clone(events), func(e check.Event) bool {
		here := func(u check.JudgedUse) bool { return entryOf(u.Event) == entryOf(e) }
		return entryOf(e) != entryOf(s.Event) && !slices.ContainsFunc(s.uses, here)
	})
}

// starts prefers those that are nearby.
func (s story) starts() []check.Event {
	if near := s.nearby(s.Starts); len(near) > 0 {
		return near
	}
	return s.Starts
}

// others returns a few of the events that are not yet shown.
func (t *teller) others(events []check.Event) []check.Event {
	events = slices.DeleteFunc(slices.Clone(events), func(e check.Event) bool { return t.shown[e.Position] != nil })
	return events[:min(len(events), maxOthers)]
}

func (t *teller) addWrites() {
	for _, e := range t.others(t.starts()) {
		t.show(firstWrite, e)
	}
}

// addInformer adds the request and the starts and, if a use depends on it, the lane in which the cache is filled.
func (t *teller) addInformer() {
	requested := t.add(request, item{Event: t.Event, thing: t.Thing})
	var starts []*mark
	for _, e := range t.others(t.starts()) {
		starts = append(starts, t.show(start, e))
	}
	if !t.showsFilling() {
		return
	}
	// A factory can be started many times. The first start after the request runs the informer.
	slices.SortFunc(starts, (*mark).compare)
	runs := starts[max(0, slices.IndexFunc(starts, func(m *mark) bool { return m.compare(requested) > 0 }))]
	launch := runs.at.child(check.Hop{Place: runs.at.Place, Runner: informer})
	it := item{Event: runs.at.event(), thing: t.Thing}
	t.mark(launch, head, "").with(it)
	filled := t.mark(launch.child(check.Hop{Place: runs.at.Place}), ready, t.company()).with(it)
	t.readiness, t.wishes = append(t.readiness, filled), append(t.wishes, edge{requested, filled})
}

func (s story) showsFilling() bool {
	neverRuns := slices.ContainsFunc(s.findings, func(f *check.Finding) bool { return f.Check == check.NeverStarted })
	return len(s.Starts) > 0 && len(s.uses) > 0 && !neverRuns && !s.brief
}

// company is the same for the caches that can share a row, since the same waits are for them.
func (t *teller) company() string {
	var key strings.Builder
	fmt.Fprint(&key, t.Verdict == check.Early)
	for _, e := range t.Waits {
		fmt.Fprint(&key, e.Position)
	}
	return key.String()
}

func (t *teller) addWaits() {
	if len(t.proven) > 0 && t.Verdict != check.Early {
		return
	}
	for _, e := range t.others(t.nearby(t.Waits)) {
		t.show(wait, e)
	}
}

// addRemedy marks where the edit belongs that puts an early use right.
func (t *teller) addRemedy(u check.JudgedUse) {
	place, remedy := u.Missing, ""
	if place.Line == 0 {
		place = u.Event
	}
	if f := t.findingOf(u); f != nil {
		remedy = remedyOf(f)
	}
	at := t.reach(place)
	if started := t.shown[place.Position]; started != nil && started.kind == start {
		// No wait can end before the start.
		at = started.at.next()
	}
	t.mark(at, missing, remedy).with(item{Event: place, thing: t.Thing, note: remedy})
}

// findingOf returns the worst finding about a use, or nil. It prefers one that is about the same path.
func (s story) findingOf(u check.JudgedUse) (found *check.Finding) {
	for _, f := range s.findings {
		for _, spoiled := range s.SpoiledBy(f) {
			switch {
			case spoiled.Position != u.Position:
			case spoiled.Missing.Position == u.Missing.Position:
				return f
			case found == nil:
				found = f
			}
		}
	}
	return found
}

// sample returns up to limit uses of each verdict. It prefers those that show a goroutine or a reason that is new.
func sample(uses []check.JudgedUse, limit int) (chosen []check.JudgedUse) {
	type novelty struct {
		verdict check.Verdict
		launch  check.Position
		reason  string
	}
	seen, count := map[novelty]bool{}, map[check.Verdict]int{}
	var repeats []check.JudgedUse
	take := func(u check.JudgedUse) {
		if count[u.Verdict]++; count[u.Verdict] <= limit {
			chosen = append(chosen, u)
		}
	}
	for _, u := range uses {
		key := novelty{verdict: u.Verdict, reason: u.Reason}
		for _, hop := range u.Route {
			if hop.Runner != "" {
				key.launch = hop.Position
			}
		}
		if seen[key] {
			repeats = append(repeats, u)
			continue
		}
		seen[key] = true
		take(u)
	}
	for _, u := range repeats {
		take(u)
	}
	return chosen
}
