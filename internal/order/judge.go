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
