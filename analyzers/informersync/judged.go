package informersync

import (
	"cmp"
	"slices"
	"strings"

	"github.com/startuplint/startuplint/internal/caches"
	"github.com/startuplint/startuplint/internal/check"
	"github.com/startuplint/startuplint/internal/harm"
	"github.com/startuplint/startuplint/internal/order"
	"github.com/startuplint/startuplint/internal/report"
	"github.com/startuplint/startuplint/internal/world"
)

// A judged cache has the verdict on each of its uses, and the harm of each early one.
type judged struct {
	*caches.Cache
	uses []use
}

type use struct {
	order.Use
	harm  harm.Harm
	cause caches.Cause
}

func judge(w *order.Graph, informer *world.Informer) *judged {
	c := &judged{Cache: caches.Gather(w, informer)}
	for _, read := range c.Uses() {
		u := use{Use: read}
		if read.Verdict == order.Early {
			c.weigh(&u)
		}
		c.uses = append(c.uses, u)
	}
	return c
}

// weigh finds the harm and the cause of an early read. One that does no harm stays early, unless it is written to run
// ahead of any wait.
func (c *judged) weigh(u *use) {
	if u.harm = harm.OfMiss(c.Cache, u.Path); u.harm.Level != harm.None {
		if u.cause = c.CauseOf(u.Use); c.MayNotRunFor(u.Use, u.cause) {
			// What keeps the informer from being started often keeps it from being read, in a way that was not followed.
			u.harm = u.harm.AtMost(harm.Heals)
		}
		return
	}
	u.Judgement = order.Because(order.Early, "the read can come early, but "+u.harm.Does)
	if u.harm.Asks || caches.HandlerOf(u.Path) != nil {
		u.Verdict = order.Ordered
	}
}

// judgeAll judges the caches that the analyzer has work left for, and describes the others.
func judgeAll(w *order.Graph) (all []*judged, left []report.Thing) {
	var needs []caches.Need
	for _, informer := range w.Informers {
		if len(informer.Steps) == 0 || informer.Manual || informer.Gate {
			continue
		}
		if w.Spent(informer.Steps[0]) {
			left = append(left, unjudged(w, informer))
			continue
		}
		c := judge(w, informer)
		all = append(all, c)
		for i, u := range c.uses {
			if u.cause.Step != nil {
				needs = append(needs, caches.Need{Cache: c.Cache, Cause: &c.uses[i].cause, Urgent: u.harm.Level == harm.Lasts})
			}
		}
	}
	caches.Merge(needs)
	return all, left
}

// early returns the early reads that do harm.
func (c *judged) early() []use {
	return slices.DeleteFunc(slices.Clone(c.uses), func(u use) bool { return u.cause.Step == nil })
}

// spoil marks the uses that a finding shows to be early, although they lie behind a wait.
func (c *judged) spoil(f report.Finding) {
	wrong, _, _ := strings.Cut(f.Message, "; ")
	reaches := func(u use) bool { return u.Step == f.Use }
	all := !slices.ContainsFunc(c.uses, reaches)
	for i, u := range c.uses {
		if u.Verdict != order.Early && (all || reaches(u)) {
			c.uses[i].Judgement, c.uses[i].Fork = order.Because(order.Early, wrong), f.Cause
		}
	}
	if len(c.uses) == 0 {
		for _, path := range c.Graph.Paths(world.Steps{cmp.Or(f.Use, f.Cause)}) {
			c.uses = append(c.uses, use{Use: order.Use{Path: path, Judgement: order.Because(order.Early, wrong), Fork: f.Cause}})
		}
	}
}

func (c *judged) thing() report.Thing {
	thing := report.Thing{
		Kind: check.Cache, Name: strings.TrimPrefix(caches.Title(c.Informer), "the "), Subject: c.Name, Made: c.Origin(),
		Starts: c.Starts, Waits: slices.Concat(c.Waits, c.Presence), Doubt: c.UnseenReads(), Gap: c.Limit(),
	}
	for _, u := range c.uses {
		u.Fork = cmp.Or(u.cause.Step, u.Fork)
		thing.Uses = append(thing.Uses, u.Use)
	}
	return thing
}

// unjudged describes a cache that the analyzer has had no work left for.
func unjudged(w *order.Graph, informer *world.Informer) report.Thing {
	thing := (&judged{Cache: &caches.Cache{Informer: informer}}).thing()
	thing.Doubt, thing.Gap = order.Because(order.Unknown, w.GaveUp.Reason), w.GaveUp
	return thing
}

// callsAbove lists the calls and launches that lead into the function of a step, the nearest first: those on a path if
// there are any, or else others in its scope. Failing both, it lists the whole path.
func (c *judged) callsAbove(path *world.Path, step *world.Step) world.Steps {
	for at := path; at != nil; at = at.Up {
		if at.Step.Frame == step.Frame {
			return at.Up.Upward()
		}
	}
	for _, beside := range c.Graph.Paths(world.Steps{step}) {
		if beside.Scope == path.Scope {
			return beside.Up.Upward()
		}
	}
	return path.Upward()
}

// endOf ends a trace with a use and its harm.
func endOf(use *world.Step, note string, ends harm.Harm) []report.Note {
	if ends.At == nil || ends.At.Position() == use.Position() || ends.Level != harm.Lasts {
		return []report.Note{report.At(use, note)}
	}
	return []report.Note{report.At(use, note), report.At(ends.At, "can then %s", ends.Does)}
}
