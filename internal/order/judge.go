package order

import (
	"slices"

	"github.com/startuplint/startuplint/internal/ir"
	"github.com/startuplint/startuplint/internal/world"
)

// A standing is what a path has passed so far.
type standing struct {
	Judgement
	// bypasses holds the waits that an early path has gone round.
	bypasses []bypass
}

// within judges a step by what comes before it in its own frame.
func (r *Readiness) within(step *world.Step, args arguments) (s standing) {
	if r.direct != nil {
		if s = r.direct.within(step, args); s.Verdict == Ordered {
			return s
		}
	}
	r.restOn(r.basisOf(func() bool {
		s = r.standingOf(step, args)
		return s.Verdict == Early && len(s.bypasses) == 0
	}))
	return s
}

func (r *Readiness) standingOf(step *world.Step, args arguments) standing {
	if step.Outside() {
		return standing{Judgement: r.afterEntry(step)}
	}
	if r.waits[step] && (step.Callee != nil || step.Kind == world.Write) {
		return standing{Judgement: Because(Ordered, waitReason(step), step)}
	}
	u := r.run(step.Frame, args)
	if u.stops == nil || u.isStandIn() {
		return standing{Judgement: unguarded}
	}
	if !u.reaches(step.Ref) {
		return standing{Judgement: u.holderOf(step.Ref)}
	}
	if why, ok := u.afterSibling(step); ok {
		return standing{Judgement: why}
	}
	s, ok := u.standings[step.Ref]
	if !ok {
		doubt, bypasses := u.doubtsAt(step.Ref)
		if s = (standing{unguarded, bypasses}); doubt != nil {
			s = standing{Judgement: *doubt}
		}
		u.standings[step.Ref] = s
	}
	return s
}

// afterEntry judges what unseen code does once an entry point has returned.
func (r *Readiness) afterEntry(step *world.Step) Judgement {
	if step.Ref == world.EntryRef {
		return unguarded
	}
	return r.succeeds(step.Frame.Steps[0].Callee)
}

// holderOf tells why an operation is not reached.
func (u *run) holderOf(ref ir.Ref) Judgement {
	if held := u.holderBefore(ref); held != nil {
		return held.why
	}
	if held := u.lastHolding(); held != nil && u.args == 0 {
		return held.why
	}
	return Because(Ordered, "the arguments of this call of "+u.fn.ShortName()+" rule the use out")
}

// afterSibling judges one of the functions that a loop calls in turn, if an earlier one holds it back.
func (u *run) afterSibling(step *world.Step) (Judgement, bool) {
	e := u.byRef[step.Ref]
	if e == nil || e.at == step || step.Via != world.Direct || step.Callee == nil || len(visitedLoops(step)) == 0 {
		return Judgement{}, false
	}
	siblings := step.Siblings()
	holds := e.blocks || e.at.Callee != nil && e.fails(e.at.Callee.Func)
	return e.why, holds && slices.Index(siblings, e.at) < slices.Index(siblings, step)
}

// passing is within, and also knows that a function runs only after it has been handed over.
func (r *Readiness) passing(step *world.Step, args arguments) standing {
	own := r.within(step, args)
	if step.Site == nil || own.Verdict == Ordered || len(r.may.barriers) == 0 {
		return own
	}
	if handed := r.of(step.Site); handed.Verdict < own.Verdict {
		return standing{Judgement: handed}
	}
	return own
}

// settled takes any way round a wait for one that may be impossible.
func (s standing) settled() Judgement {
	if s.Verdict == Early && len(s.bypasses) > 0 {
		return s.bypasses[0].doubt()
	}
	return s.Judgement
}

func (r *Readiness) of(step *world.Step) Judgement {
	if r.direct != nil {
		if why := r.direct.of(step); why.Verdict == Ordered {
			return why
		}
	}
	own := r.within(step, 0).settled()
	if own.Verdict == Ordered {
		return own
	}
	if above := r.entering(step.Frame); above.Verdict < own.Verdict {
		return above
	}
	return own
}

// An entrance is the worst verdict on the start of a frame.
type entrance struct {
	Judgement
	basis *basis
}

func (r *Readiness) entering(frame *world.Frame) Judgement {
	e, ok := r.entered[frame]
	if !ok {
		// A frame that a question comes back to through Site is not known to be behind anything.
		r.entered[frame] = entrance{Judgement: unguarded}
		e.basis = r.basisOf(func() bool { e.Judgement = r.climbFrom(frame); return e.Verdict == Early })
		r.entered[frame] = e
	}
	r.restOn(e.basis)
	return e.Judgement
}

// climbFrom judges the start of a frame by its callers. It climbs the clear calls first, then the doubtful ones.
func (r *Readiness) climbFrom(frame *world.Frame) Judgement {
	type climb struct {
		frame *world.Frame
		why   Judgement
	}
	worst, seen := Judgement{Verdict: Ordered}, map[*world.Frame]bool{}
	queues := map[Verdict][]climb{Early: {{frame, unguarded}}}
	offer := func(at climb, why Judgement, next *world.Frame) {
		if at.why.Verdict < why.Verdict {
			why = at.why
		}
		if next != nil && why.Verdict != Ordered {
			queues[why.Verdict] = append(queues[why.Verdict], climb{next, why})
		} else if why.Verdict > worst.Verdict || worst.Reason == "" {
			worst = why
		}
	}
	for _, level := range []Verdict{Early, Unknown} {
		for ; len(queues[level]) > 0 && worst.Verdict < level; queues[level] = queues[level][1:] {
			at := queues[level][0]
			if seen[at.frame] {
				continue
			}
			seen[at.frame] = true
			r.graph.work++
			if _, ok := r.entered[at.frame]; ok && at.frame != frame {
				offer(at, r.entering(at.frame), nil)
				continue
			}
			if len(at.frame.Callers) == 0 {
				offer(at, r.constructed(at.frame), nil)
			}
			for _, caller := range at.frame.Callers {
				offer(at, r.passing(caller, 0).settled(), caller.Frame)
			}
		}
	}
	return worst
}

// constructed judges an entry point by the one that has returned its receiver.
func (r *Readiness) constructed(entry *world.Frame) Judgement {
	if entry.Constructor == nil {
		return unguarded
	}
	maker := entry.Constructor.Steps[0].Callee
	why := r.succeeds(maker)
	returnsIt := slices.ContainsFunc(maker.Func.Results, func(result ir.Result) bool { return result.Class >= ir.Pointer })
	if why.Verdict == Ordered && !returnsIt {
		return Because(Unknown, "the code that calls "+entry.Func.ShortName()+" is out of sight", why.Steps...)
	}
	return why
}

// opening judges the start of a scope.
func (r *Readiness) opening(scope *world.Frame) Judgement {
	offers := scope.Callers.Of(world.Offer)
	if len(offers) == 0 {
		return r.constructed(scope)
	}
	var worst Judgement
	for _, offer := range offers {
		if why := r.of(offer); why.Verdict > worst.Verdict {
			worst = why
		}
		if worst.Verdict == Early {
			break
		}
	}
	return worst
}

func (r *Readiness) uses(steps world.Steps) (uses []Use) {
	down, scopes := r.graph.above(steps)
	search := useSearch{Readiness: r, down: down, targets: setOf(steps), starting: world.Above(r.Starts, world.Anywhere)}
	for _, scope := range scopes {
		uses = append(uses, search.from(scope)...)
	}
	return uses
}

type useSearch struct {
	*Readiness
	down     map[*world.Frame]world.Steps
	targets  map[*world.Step]bool
	starting map[*world.Frame]bool
}

// A visit is a frame with all about the way to it that can change a verdict below.
type visit struct {
	frame        *world.Frame
	launch, fork *world.Step
	args         arguments
	verdict      Verdict
	bypassing    bool
}

type progress struct {
	visit
	standing
	up, launchPath *world.Path
}

func (s *useSearch) from(scope *world.Frame) (uses []Use) {
	seen := map[visit]bool{}
	for work := []progress{{visit: visit{frame: scope}, standing: standing{Judgement: s.opening(scope)}}}; len(work) > 0; work = work[1:] {
		at := work[0]
		for _, step := range s.down[at.frame] {
			s.graph.work++
			next := s.take(at, step, scope)
			if s.targets[step] {
				uses = append(uses, Use{next.up, s.conclude(next), next.fork})
			}
			if step.Callee != nil && step.Kind != world.Offer && !seen[next.visit] {
				seen[next.visit] = true
				work = append(work, next)
			}
		}
	}
	return uses
}

func (s *useSearch) take(at progress, step *world.Step, scope *world.Frame) progress {
	next := at
	next.up = &world.Path{Step: step, Up: at.up, Scope: scope, Launch: at.launchPath}
	if at.Verdict != Ordered {
		here := s.passing(step, at.args)
		if next.bypasses = slices.Concat(at.bypasses, here.bypasses); here.Verdict < at.Verdict {
			next.Judgement = here.Judgement
		}
	}
	if s.starting[step.Frame] && !step.Outside() {
		next.fork = step
	}
	if step.Kind == world.Launch {
		next.launch, next.launchPath = step, next.up
	}
	next.frame, next.args, next.verdict, next.bypassing = step.Callee, 0, next.Verdict, len(next.bypasses) > 0
	if next.up.Covered = next.Verdict == Ordered; next.up.Covered {
		// One ordered path tells as much as many.
		next.fork, next.bypassing = nil, false
	} else if step.Callee != nil {
		next.args = s.argumentsOf(step, at.args)
	}
	return next
}

func (s *useSearch) conclude(end progress) Judgement {
	if end.Verdict != Early || len(end.bypasses) == 0 {
		return end.Judgement
	}
	for _, b := range end.bypasses {
		if s.Begun == nil && !b.isTimeout() || !b.isPossible(end.up) {
			return b.doubt()
		}
	}
	if s.Begun != nil && !s.Begun(end.up) {
		return end.settled()
	}
	skipped := end.bypasses[0].skipped
	return Because(Early, skipped.Func().ShortName()+" can skip its wait", skipped)
}

func (r *Readiness) along(path *world.Path) Judgement {
	best, args := r.opening(path.Scope), arguments(0)
	for _, step := range path.Steps() {
		if here := r.passing(step, args).settled(); here.Verdict < best.Verdict {
			best = here
		}
		if step.Callee != nil {
			args = r.argumentsOf(step, args)
		}
	}
	return best
}
