package report

import (
	"cmp"
	"math"
	"slices"

	"github.com/startuplint/startuplint/internal/check"
	"github.com/startuplint/startuplint/internal/order"
	"github.com/startuplint/startuplint/internal/world"
)

// timelineOf gives each event of the things a route. A library that has no thing has no timeline.
func timelineOf(w *world.World, things []Thing) (timeline check.Timeline) {
	if len(things) == 0 && !slices.ContainsFunc(w.Scopes, isMain) {
		return timeline
	}
	a := newAtlas(w)
	weight := weightsOf(things)
	for _, t := range things {
		t.Uses = slices.SortedStableFunc(slices.Values(t.Uses), func(x, y order.Use) int { return weight[y.Scope] - weight[x.Scope] })
		timeline.Things = append(timeline.Things, a.thing(&t))
	}
	goroutines := w.Steps(world.Launch).Where(func(s *world.Step) bool { return runnerOf(s) == check.Goroutine })
	for _, launch := range distinct(goroutines, func(s *world.Step) check.Position { return s.Origin().Position() }) {
		timeline.Launches = append(timeline.Launches, a.event(launch))
	}
	return timeline
}

// weightsOf favours main, and then the scopes that reach the most uses. A library's Run tells more than its getters.
func weightsOf(things []Thing) map[*world.Frame]int {
	weight := map[*world.Frame]int{}
	for _, t := range things {
		for _, use := range t.Uses {
			if weight[use.Scope]++; isMain(use.Scope) {
				weight[use.Scope] = math.MaxInt32
			}
		}
	}
	return weight
}

func isMain(scope *world.Frame) bool { return scope.Func.Name == "main" }

// An atlas gives each step a route from an entry point.
type atlas struct {
	// leads holds the step through which each frame is first reached.
	leads  map[*world.Frame]*world.Step
	hops   map[*world.Step]check.Hop
	toward map[*world.Step]signposts
}

// signposts hold, for each frame above a step, the steps that lead down to it. The first is on a shortest way.
type signposts map[*world.Frame]world.Steps

// newAtlas searches from main first, so that the routes of a command meet there.
func newAtlas(w *world.World) *atlas {
	a := &atlas{leads: map[*world.Frame]*world.Step{}, hops: map[*world.Step]check.Hop{}, toward: map[*world.Step]signposts{}}
	entries := slices.DeleteFunc(slices.Clone(w.Scopes), func(scope *world.Frame) bool { return len(scope.Callers) > 0 })
	if i := slices.IndexFunc(entries, isMain); i > 0 {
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

// thing routes what happens to a thing by way of its worst use, so that they meet where they do in the program.
func (a *atlas) thing(t *Thing) check.Thing {
	var path world.Steps
	if len(t.Uses) > 0 {
		path = a.whole(t.worstFirst()[0].Path.Steps())
	}
	early := map[check.Position][]order.Use{}
	for _, use := range t.Uses {
		if use.Verdict == order.Early {
			early[use.Step.Position()] = append(early[use.Step.Position()], use)
		}
	}
	return t.describe(func(step *world.Step) check.Event { return a.near(path, step) }, func(use order.Use) check.JudgedUse {
		judged := a.use(use)
		if paths := distinct(early[use.Step.Position()], approachOf); len(paths) > 1 {
			for _, other := range paths[1:min(len(paths), maxPaths)] {
				judged.Others = append(judged.Others, a.use(other))
			}
		}
		return judged
	})
}

// maxPaths bounds the paths that are kept to one early use.
const maxPaths = 16

// An approach is what makes two paths to one use look different.
type approach struct{ launch, fork check.Position }

func approachOf(use order.Use) (a approach) {
	if launch := use.Goroutine(); launch != nil {
		a.launch = launch.Origin().Position()
	}
	if use.Fork != nil {
		a.fork = use.Fork.Position()
	}
	return a
}

func (a *atlas) use(use order.Use) check.JudgedUse {
	path := a.whole(use.Path.Steps())
	judged := outlineOf(use)
	judged.Event = a.event(path...)
	if use.Verdict == order.Early && use.Fork != nil {
		judged.Missing = a.near(path, use.Fork)
	}
	for _, step := range use.Judgement.Steps {
		if use.Verdict == order.Ordered && step != nil {
			event := a.near(path, step)
			event.Action = actionOf(step)
			judged.Proof = append(judged.Proof, event)
		}
	}
	return judged
}

// whole extends some steps, which lead down from any frame, up to an entry point.
func (a *atlas) whole(steps world.Steps) (path world.Steps) {
	for lead := a.leads[steps[0].Frame]; lead != nil; lead = a.leads[lead.Frame] {
		path = append(path, lead)
	}
	slices.Reverse(path)
	return append(path, steps...)
}

// event describes the last of some steps, which lead down from any frame.
func (a *atlas) event(steps ...*world.Step) check.Event {
	path := a.whole(steps)
	if n := len(path); n > 1 && path[n-2].Kind == world.Launch && path[n-2].Position() == path[n-1].Position() {
		// A go statement that names a library's function is one event, not a goroutine with an event on it.
		path = path[:n-1]
	}
	route := make([]check.Hop, len(path))
	for i, step := range path {
		route[i] = a.hop(step)
	}
	return check.Event{Place: placeOf(path[len(path)-1]), Route: route}
}

// near describes a step by a route that leaves a path as late as it can, and if it can, ahead of the path.
func (a *atlas) near(path world.Steps, step *world.Step) check.Event {
	if i := slices.Index(path, step); i >= 0 {
		return a.event(path[:i+1]...)
	}
	posts := a.signposts(step)
	for _, ahead := range []bool{true, false} {
		for i, at := range slices.Backward(path) {
			turns := posts[at.Frame].Where(func(turn *world.Step) bool { return turn != at && (!ahead || turn.Ref <= at.Ref) })
			if len(turns) == 0 {
				continue
			}
			route := append(slices.Clone(path[:i]), turns[0])
			for last := route[i]; last != step; last = route[len(route)-1] {
				route = append(route, posts[last.Callee][0])
			}
			return a.event(route...)
		}
	}
	return a.event(step)
}

func (a *atlas) signposts(step *world.Step) signposts {
	if a.toward[step] == nil {
		posts := signposts{}
		for work := (world.Steps{step}); len(work) > 0; work = work[1:] {
			frame := work[0].Frame
			if posts[frame] = append(posts[frame], work[0]); len(posts[frame]) == 1 {
				work = append(work, frame.Callers...)
			}
		}
		a.toward[step] = posts
	}
	return a.toward[step]
}

func (a *atlas) hop(step *world.Step) check.Hop {
	hop, ok := a.hops[step]
	if !ok {
		hop = check.Hop{Place: placeOf(step), Rank: int(step.Ref), Runner: runnerOf(step)}
		if step.Callee != nil {
			hop.Callee = step.Callee.Title()
		}
		if hop.Runner != "" {
			hop.Place = placeOf(step.Origin())
		}
		a.hops[step] = hop
	}
	return hop
}

var runners = map[world.Via]check.Runner{
	world.Event: check.EventHandler, world.Request: check.RequestHandler, world.Reconcile: check.Reconciler,
	world.Scrape: check.Callback, world.Notice: check.Callback, world.Interrupt: check.Callback,
}

func runnerOf(step *world.Step) check.Runner {
	switch step.Kind {
	case world.Launch:
		return cmp.Or(runners[step.Via], check.Goroutine)
	case world.Offer:
		return check.Callback
	}
	return ""
}

var actions = map[world.StepKind]string{
	world.AddHandler: "adds the event handler", world.Signal: "gives a signal", world.Await: "waits for the signal",
	world.Enqueue: "adds to the queue", world.Dequeue: "takes from the queue", world.Write: "sets a flag",
	world.Read: "tests the flag", world.Lock: "takes the lock", world.Unlock: "releases the lock",
}

func actionOf(step *world.Step) string {
	if step.Callee != nil {
		return "runs " + step.Callee.Title()
	}
	return cmp.Or(actions[step.Kind], "holds the use back")
}
