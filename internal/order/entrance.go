package order

import (
	"slices"

	"github.com/startuplint/startuplint/internal/ir"
	"github.com/startuplint/startuplint/internal/world"
)

// An entrance is the worst verdict on the start of a frame.
type entrance struct {
	Judgement
	basis *basis
	// pending marks a frame whose callers are still being judged.
	pending bool
}

func (r *Readiness) entering(frame *world.Frame) Judgement {
	e, ok := r.entered[frame]
	if !ok {
		// A frame that a question comes back to through Site is not known to be behind anything.
		r.entered[frame] = entrance{Judgement: unguarded, pending: true}
		e.basis = r.basisOf(func() bool { e.Judgement = r.climbFrom(frame); return e.Verdict == Early })
		r.entered[frame] = e
	}
	if e.pending {
		r.guesses++
	}
	r.restOn(e.basis)
	return e.Judgement
}

// A climb goes up from a frame through its callers: the clear calls first, then the doubtful ones.
type climb struct {
	*Readiness
	worst Judgement
	// queues holds the frames to go on from, by the verdict on the way from them down.
	queues map[Verdict][]*rung
	// top is the highest frame of a way that is early throughout, once there is one.
	top *rung
}

type rung struct {
	frame *world.Frame
	why   Judgement
	below *rung
}

// climbFrom judges the start of a frame by its callers.
func (r *Readiness) climbFrom(frame *world.Frame) Judgement {
	c := climb{Readiness: r, worst: Judgement{Verdict: Ordered}, queues: map[Verdict][]*rung{Early: {{frame: frame, why: unguarded}}}}
	seen, guesses := map[*world.Frame]bool{}, r.guesses
	for _, level := range []Verdict{Early, Unknown} {
		for i := 0; i < len(c.queues[level]) && c.worst.Verdict < level; i++ {
			if at := c.queues[level][i]; !seen[at.frame] {
				seen[at.frame] = true
				c.goOn(at)
			}
		}
	}
	// The frames on an early way are early too, and the next climb can end at any of them.
	for at := c.top; at != nil && r.guesses == guesses; at = at.below {
		r.entered[at.frame] = entrance{Judgement: c.worst}
	}
	return c.worst
}

func (c *climb) goOn(at *rung) {
	c.graph.work++
	if _, ok := c.entered[at.frame]; ok && at.below != nil {
		c.end(at, c.entering(at.frame))
		return
	}
	if len(at.frame.Callers) == 0 {
		c.end(at, c.constructed(at.frame))
	}
	for _, caller := range at.frame.Callers {
		why := at.after(c.passing(caller, 0).settled())
		above, isJudged := c.entered[caller.Frame]
		switch {
		case why.Verdict == Ordered:
			c.end(at, why)
		case isJudged && !above.pending && above.Verdict == Early:
			c.end(at, why)
			if why.Verdict == at.why.Verdict {
				return // no other caller can be worse
			}
		default:
			c.queues[why.Verdict] = append(c.queues[why.Verdict], &rung{caller.Frame, why, at})
		}
	}
}

// after returns the verdict on the way down from a rung, given that on the way to it.
func (at *rung) after(above Judgement) Judgement {
	if at.why.Verdict < above.Verdict {
		return at.why
	}
	return above
}

// end notes the verdict on a way that needs no more climbing.
func (c *climb) end(at *rung, above Judgement) {
	if why := at.after(above); why.Verdict > c.worst.Verdict || c.worst.Reason == "" {
		if c.worst = why; why.Verdict == Early {
			c.top = at
		}
	}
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
