package pollinhotpath

import (
	"slices"

	"github.com/startuplint/startuplint/internal/ir"
	"github.com/startuplint/startuplint/internal/known"
	"github.com/startuplint/startuplint/internal/order"
	"github.com/startuplint/startuplint/internal/report"
	"github.com/startuplint/startuplint/internal/world"
)

// A chain is a step that a wait blocks, with the calls from there down to the wait.
type chain struct {
	*world.Step
	graph *order.Graph
	below *chain
}

// own returns the chain that is only the wait itself.
func (w *wait) own() *chain { return &chain{Step: w.Step, graph: w.graph} }

// steps lists the chain from the top down.
func (c *chain) steps() world.Steps {
	var steps world.Steps
	for ; c != nil; c = c.below {
		steps = append(steps, c.Step)
	}
	return steps
}

// upward lists the chain from the wait up.
func (c *chain) upward() world.Steps {
	steps := c.steps()
	slices.Reverse(steps)
	return steps
}

// isStatic reports whether each call of the chain names its callee.
func (c *chain) isStatic() bool {
	return !c.steps().Any(func(s *world.Step) bool {
		return s.Callee != nil && (s.Op().Name == "" || s.Op().Has(ir.Dynamic))
	})
}

// callers extends the chain by each call that waits along with it. A launch, or a call made only once, does not.
func (c *chain) callers() []*chain {
	var chains []*chain
	for _, caller := range c.Frame.Callers {
		if caller.Kind == world.Call && caller.Via != world.Once && !caller.Outside() && !c.isBypassedBy(caller) {
			chains = append(chains, &chain{caller, c.graph, c})
		}
	}
	return chains
}

// isBypassedBy reports whether a constant argument of the call keeps the callee from taking the chain's step.
func (c *chain) isBypassedBy(call *world.Step) bool {
	if call.Via != world.Direct {
		return false
	}
	for i, arg := range call.Op().Args {
		param, truth := call.Parameter(i), call.Func().Truth(arg)
		if param != ir.None && truth != ir.Unknown && c.Frame.Assume(param, truth).Skips(c.Ref) {
			return true
		}
	}
	return false
}

// nearest returns the shortest chain from c upward that satisfies the test, or nil.
func (c *chain) nearest(test func(*chain) bool) *chain {
	seen := map[*world.Step]bool{}
	for work := []*chain{c}; len(work) > 0; work = work[1:] {
		if next := work[0]; !seen[next.Step] {
			seen[next.Step] = true
			if test(next) {
				return next
			}
			work = append(work, next.callers()...)
		}
	}
	return nil
}

// uses returns the places at which a wait is one mistake each: the calls of a helper that several places share, or
// else the wait itself.
func (w *wait) uses(c *chain, depth int) []*chain {
	callers := c.callers()
	isHelper := c.below == nil || known.SaysWait(c.Func().ShortName())
	if !isHelper || depth == maxHelpers || len(callers) == 0 {
		return []*chain{c}
	}
	var uses []*chain
	for _, caller := range callers {
		uses = append(uses, w.uses(caller, depth+1)...)
	}
	if !w.shared[c.Func()] && slices.Equal(uses, callers) && c.Func().Package == uses[0].Func().Package {
		return []*chain{c}
	}
	return uses
}

// sharedFunctions returns the functions that are called from more than one place.
func sharedFunctions(graph *order.Graph) map[*ir.Func]bool {
	first, shared := map[*ir.Func]site{}, map[*ir.Func]bool{}
	for _, call := range graph.Steps(world.Call).Where(func(s *world.Step) bool { return !s.Outside() }) {
		fn := call.Callee.Func
		if other, ok := first[fn]; !ok {
			first[fn] = siteOf(call)
		} else if other != siteOf(call) {
			shared[fn] = true
		}
	}
	return shared
}

// blocked finds, for each use of the wait, the nearest caller that must not be held up.
func (w *wait) blocked(test func(*chain) bool, describe func(use, top *chain) report.Finding) []report.Finding {
	own := w.own()
	if test(own) {
		return []report.Finding{describe(own, own)}
	}
	var findings []report.Finding
	for _, use := range w.uses(own, 0) {
		if top := use.nearest(func(c *chain) bool { return test(c) && !w.repeatsEarlier(c) }); top != nil {
			findings = append(findings, describe(use, top))
		}
	}
	return findings
}

// repeatsEarlier reports whether the chain has always been through the same poll already, which then ends at once.
func (w *wait) repeatsEarlier(c *chain) bool {
	same := func(s *world.Step) bool { return siteOf(s) == siteOf(w.Step) }
	return w.form == poll && c.steps().Any(func(at *world.Step) bool {
		return at.Frame.Of(world.Call).Any(func(earlier *world.Step) bool {
			return at.Func().Dominates(earlier.Ref, at.Ref) && earlier.Reaches(same)
		})
	})
}

// finding starts a finding at a use, with the path from the top of the chain as its trace.
func (w *wait) finding(use, top *chain, first report.Note) report.Finding {
	upward := top.upward()
	return report.Finding{
		At: upward[slices.Index(upward, use.Step):], Cause: use.Step, Subject: w.Func().ShortName(),
		Trace: slices.Concat([]report.Note{first}, report.Route(top.steps()), []report.Note{report.At(w.Step, w.verb())}),
	}
}

// through names the waiting function, where it is not the one that a message is about.
func (w *wait) through(subject *world.Step) string {
	if w.Func().Name == subject.Func().Name {
		return ""
	}
	return " in " + w.Func().ShortName()
}
