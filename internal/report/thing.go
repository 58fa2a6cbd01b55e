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

// An atlas gives each step a route from an entry point.
type atlas struct {
	// leads holds the step through which each frame is first reached.
	leads map[*world.Frame]*world.Step
	hops  map[*world.Step]check.Hop
}

// newAtlas searches from main first, so that the routes of a command meet there.
func newAtlas(w *world.World) *atlas {
	a := &atlas{leads: map[*world.Frame]*world.Step{}, hops: map[*world.Step]check.Hop{}}
	entries := slices.DeleteFunc(slices.Clone(w.Scopes), func(scope *world.Frame) bool { return len(scope.Callers) > 0 })
	if i := slices.IndexFunc(entries, func(entry *world.Frame) bool { return entry.Func.Name == "main" }); i > 0 {
		entries[0], entries[i] = entries[i], entries[0]
	}
	for _, entry := range entries {
		world.Below(func(step *world.Step) bool {
			if step.Callee == nil || a.leads[step.Callee] != nil {
				return false
			}
			a.leads[step.Callee] = step
			return true
		}, entry)
	}
	return a
}

func (a *atlas) hop(step *world.Step) check.Hop {
	hop, ok := a.hops[step]
	if !ok {
		hop = check.Hop{Place: placeOf(step), Rank: int(step.Ref), Launch: step.Kind == world.Launch || step.Kind == world.Offer}
		if step.Callee != nil {
			hop.Callee = step.Callee.Title()
		}
		a.hops[step] = hop
	}
	return hop
}

// event describes the last of some steps, which lead down from any frame.
func (a *atlas) event(steps ...*world.Step) check.Event {
	var route []check.Hop
	for lead := a.leads[steps[0].Frame]; lead != nil; lead = a.leads[lead.Frame] {
		route = append(route, a.hop(lead))
	}
	slices.Reverse(route)
	for _, step := range steps {
		route = append(route, a.hop(step))
	}
	return check.Event{Place: route[len(route)-1].Place, Route: route}
}

// near describes a step by the route that it shares with a path, as far as it does.
func (a *atlas) near(path *world.Path, step *world.Step) check.Event {
	steps, down := path.Steps(), world.Steps{step}
	for lead := step; lead != nil; lead = a.leads[lead.Frame] {
		if lead != step {
			down = slices.Insert(down, 0, lead)
		}
		if i := slices.IndexFunc(steps, func(s *world.Step) bool { return s.Frame == lead.Frame }); i >= 0 {
			return a.event(slices.Concat(steps[:i], down)...)
		}
	}
	return a.event(step)
}

func (a *atlas) events(steps world.Steps) (events []check.Event) {
	seen := map[check.Position]bool{}
	for _, step := range steps {
		if !seen[step.Position()] {
			seen[step.Position()] = true
			events = append(events, a.event(step))
		}
	}
	return events
}

func (a *atlas) thing(t *Thing) check.Thing {
	worst := t.worst()
	thing := check.Thing{
		Kind: t.Kind, Name: t.Name, Subject: t.Subject, Event: a.event(t.Made), Verdict: worst.Verdict, Reason: worst.Reason,
		Starts: a.events(t.Starts), Waits: a.events(t.Waits),
	}
	uses := slices.Clone(t.Uses)
	slices.SortStableFunc(uses, func(x, y order.Use) int { return cmp.Compare(y.Verdict, x.Verdict) })
	seen := map[check.Position]bool{}
	for _, use := range uses {
		if !seen[use.Step.Position()] {
			seen[use.Step.Position()] = true
			thing.Uses = append(thing.Uses, a.use(use))
		}
	}
	return thing
}

func (a *atlas) use(use order.Use) check.JudgedUse {
	judged := check.JudgedUse{Event: a.event(use.Path.Steps()...), Verdict: use.Verdict, Reason: use.Reason}
	if use.Verdict == order.Early && use.Fork != nil {
		judged.Missing = a.near(use.Path, use.Fork)
	}
	for _, step := range use.Judgement.Steps {
		if use.Verdict == order.Ordered && step != nil {
			judged.Proof = append(judged.Proof, a.near(use.Path, step))
		}
	}
	return judged
}

func mapOf(w *world.World, things []Thing) (all []check.Thing) {
	if len(things) == 0 {
		return nil
	}
	a := newAtlas(w)
	for i := range things {
		all = append(all, a.thing(&things[i]))
	}
	return all
}
