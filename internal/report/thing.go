package report

import (
	"cmp"
	"slices"

	"github.com/startuplint/startuplint/internal/check"
	"github.com/startuplint/startuplint/internal/order"
	"github.com/startuplint/startuplint/internal/world"
)

// A Thing is a cache or a piece of start-up state, with the verdict on each use.
type Thing struct {
	Kind check.ThingKind
	// Name is such as "Secret informer". Subject is what findings call it.
	Name, Subject string
	// Made is where it is made, or first requested.
	Made          *world.Step
	Starts, Waits world.Steps
	// Uses may hold several paths to one line. The worst is shown. For an early one, Fork is where a wait belongs.
	Uses []order.Use
	// Doubt, if its verdict is unknown, stands for the uses that are out of sight.
	Doubt order.Judgement
	// Gap is the limit on size, if any, that has touched it.
	Gap *world.Gap
}

func (r Result) allThings(w *order.Graph) []Thing {
	if r.Mapped == nil {
		return r.Things
	}
	w.Refill()
	return append(r.Mapped(), r.Things...)
}

// worst returns the verdict on the thing.
func (t *Thing) worst() order.Judgement {
	worst := order.Judgement{Reason: "nothing reads it"}
	if t.Doubt.Verdict == order.Unknown {
		worst = t.Doubt
	}
	for _, use := range t.Uses {
		if use.Verdict > worst.Verdict {
			worst = use.Judgement
		}
	}
	return worst
}

// gapsOf lists the limits that have left a verdict unknown.
func gapsOf(w *order.Graph, things []Thing) (gaps []check.Gap) {
	add := func(gap *world.Gap) {
		if gap == nil || gap.At == nil {
			return
		}
		if found := (check.Gap{Place: placeOf(gap.At), Reason: gap.Reason}); !slices.Contains(gaps, found) {
			gaps = append(gaps, found)
		}
	}
	add(w.GaveUp)
	for _, thing := range things {
		if thing.Gap != nil && thing.worst().Verdict == order.Unknown {
			add(thing.Gap)
		}
	}
	return gaps
}

// outline describes the thing without routes.
func (t *Thing) outline() check.Thing {
	return t.describe(func(step *world.Step) check.Event { return check.Event{Place: placeOf(step)} }, outlineOf)
}

// maxCalls bounds the wrappers of a lister through which two packages' views of one read are matched.
const maxCalls = 3

func outlineOf(use order.Use) check.JudgedUse {
	judged := check.JudgedUse{Event: check.Event{Place: placeOf(use.Step)}, Verdict: use.Verdict, Reason: use.Reason}
	for call := use.Up; call != use.Launch && len(judged.Calls) < maxCalls; call = call.Up {
		judged.Calls = append(judged.Calls, call.Step.Position())
	}
	return judged
}

// describe keeps the worst use at each position.
func (t *Thing) describe(event func(*world.Step) check.Event, judged func(order.Use) check.JudgedUse) check.Thing {
	worst := t.worst()
	thing := check.Thing{Kind: t.Kind, Name: t.Name, Subject: t.Subject, Event: event(t.Made), Verdict: worst.Verdict, Reason: worst.Reason}
	if lost := worst.Steps.First(); lost != nil && worst.Verdict == order.Unknown {
		thing.Doubt = event(lost)
	}
	for _, start := range distinct(t.Starts, (*world.Step).Position) {
		thing.Starts = append(thing.Starts, event(start))
	}
	for _, wait := range distinct(t.Waits, (*world.Step).Position) {
		thing.Waits = append(thing.Waits, event(wait))
	}
	for _, use := range distinct(t.worstFirst(), func(use order.Use) check.Position { return use.Step.Position() }) {
		thing.Uses = append(thing.Uses, judged(use))
	}
	return thing
}

func (t *Thing) worstFirst() []order.Use {
	return slices.SortedStableFunc(slices.Values(t.Uses), func(x, y order.Use) int { return cmp.Compare(y.Verdict, x.Verdict) })
}

// distinct returns the first element with each key.
func distinct[Element any, Key comparable](all []Element, keyOf func(Element) Key) (first []Element) {
	seen := map[Key]bool{}
	for _, element := range all {
		if key := keyOf(element); !seen[key] {
			seen[key] = true
			first = append(first, element)
		}
	}
	return first
}

func outlinesOf(things []Thing) (all []check.Thing) {
	for i := range things {
		all = append(all, things[i].outline())
	}
	return all
}
