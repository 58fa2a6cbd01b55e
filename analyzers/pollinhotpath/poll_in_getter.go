package pollinhotpath

import (
	"fmt"
	"go/token"
	"slices"

	"github.com/startuplint/startuplint/internal/check"
	"github.com/startuplint/startuplint/internal/ir"
	"github.com/startuplint/startuplint/internal/known"
	"github.com/startuplint/startuplint/internal/report"
	"github.com/startuplint/startuplint/internal/world"
)

// pollInGetter reports a getter that waits on each call for a condition that comes true once.
func pollInGetter(w *wait) []report.Finding {
	if w.form != poll && w.form != cacheWait && w.form != gateWait || w.callerBound || w.isReset() || w.asksServer() ||
		contendedLock(w.own()) != nil {
		return nil
	}
	type candidate struct {
		*chain
		conditions []ir.Ref
	}
	var findings []report.Finding
	seen := map[*world.Step]bool{}
	for work := []candidate{{w.own(), w.conditions}}; len(work) > 0; work = work[1:] {
		getter := work[0]
		needs, ok := w.dependencies(getter.chain, getter.conditions)
		if seen[getter.Step] || !ok || actsFirst(getter.Step) {
			continue
		}
		seen[getter.Step] = true
		if isGetter(getter.Frame) && !w.isVerdictOf(getter.Func()) && !needsArgument(getter.Func(), needs) && w.ownsLimit(getter.chain) {
			if finding, ok := w.inGetter(getter.chain); ok {
				if own, _ := w.dependencies(w.own(), w.conditions); !needsArgument(w.Func(), own) {
					// The helper waits for one thing, whichever getter calls it.
					finding.Cause, finding.Subject = w.Step, w.Func().ShortName()
					return []report.Finding{finding}
				}
				findings = append(findings, finding)
				continue
			}
		}
		for _, caller := range getter.callers() {
			if caller.Via == world.Direct {
				work = append(work, candidate{caller, arguments(caller.Step, needs)})
			}
		}
	}
	return findings
}

func (w *wait) inGetter(getter *chain) (report.Finding, bool) {
	name := getter.Func().ShortName()
	hot := hotCaller(getter)
	top, lead := hot, report.Note{}
	switch picked := hot != nil && picksReceiver(hot, getter); {
	case picked && !token.IsExported(ir.ShortName(getter.Func().Receiver)):
		return report.Finding{}, false
	case hot != nil && !picked:
		lead = report.At(hot.Step, "runs again and again")
	case getter.Frame.IsPublic() && !known.SaysWait(name) && !known.SaysStartup(name) && !known.SaysMaker(name):
		top = getter
	default:
		return report.Finding{}, false
	}
	finding := w.finding(getter, top, lead)
	finding.Check, finding.Subject = check.PollInGetter, name
	remedy := "wait once at start-up and return an error until then, or share one budget with a gate"
	if w.form == gateWait {
		remedy = "create the gate once, beside the state that it guards"
	}
	finding.Message = fmt.Sprintf("%s %s%s on every call, for a condition that comes true once, so each caller pays the wait "+
		"again; %s", name, w.verb(), w.through(getter.Step), remedy)
	return finding, true
}

// isVerdictOf reports whether all that a function tells is how a wait for caches has gone.
func (w *wait) isVerdictOf(fn *ir.Func) bool {
	return w.form == cacheWait && len(fn.Results) == 1 && fn.Results[0].Class == ir.Bool &&
		!w.Frame.Steps.Any(func(s *world.Step) bool { return w.Precedes(s) && s.Reaches(world.Is(world.Get, world.List)) })
}

func isGetter(frame *world.Frame) bool {
	fn := frame.Func
	return !fn.Is(ir.Literal) && fn.Duty == known.NoDuty && !frame.Callers.Any(isRequest) &&
		slices.ContainsFunc(fn.Results, func(r ir.Result) bool { return r.Class != ir.Error })
}

// hotCaller returns the chain from a loop, a periodic worker or a request handler down to the getter, or nil.
func hotCaller(getter *chain) *chain {
	return getter.nearest(func(c *chain) bool {
		return c != getter && (c.InLoop() || c.Via == world.Repeated || c.Func().Duty == known.ServesRequests ||
			c.Func().Duty == known.Reconciles || c.Frame.Callers.Any(isRequest))
	})
}

// ownsLimit reports whether the timeout, or the gate, is made within the call. One that the caller brings is its choice.
func (w *wait) ownsLimit(getter *chain) bool {
	within := func(step *world.Step) bool {
		return getter.steps().Any(func(s *world.Step) bool { return s.Func() == step.Func() })
	}
	if w.form == gateWait {
		return w.Informer.Steps.Of(world.Create).Any(func(create *world.Step) bool {
			madeOnce := len(create.Func().Conditions(create.Ref)) > 0 && len(create.Frame.Of(world.Write)) > 0
			return within(create) && !madeOnce
		})
	}
	return w.Deadline == nil || w.Deadline.Made == nil || w.form == poll && w.Kind == world.Sleep || within(w.Deadline.Made)
}

// picksReceiver reports whether a caller looks the getter's receiver up, or makes it, for each call.
// The wait is then for one item.
func picksReceiver(hot, getter *chain) bool {
	calls := hot.upward()
	picks, passedOn := false, getter.Func().Receiver != ""
	for _, call := range calls[slices.Index(calls, getter.Step)+1:] {
		if !passedOn || call.Via != world.Direct {
			break
		}
		fn, receiver := call.Func(), call.Argument(0)
		passedOn = receiver != ir.None && fn.Ops[receiver].Kind == ir.Param && fn.Ops[receiver].Number == 0 && fn.Receiver != ""
		fn.Sources([]ir.Ref{receiver}, func(ref ir.Ref) bool {
			op := &fn.Ops[ref]
			anew := fn.InLoop(ref) || !call.InLoop()
			picks = picks || anew && (op.Kind == ir.Element || op.Kind == ir.Receive ||
				op.Kind == ir.Call && (len(op.Args) > 1 || !op.Has(ir.Method))) || op.Kind == ir.Alloc && op.Type != "" && fn.InLoop(ref)
			return op.Kind != ir.Alloc
		})
	}
	return picks
}

func isRequest(launch *world.Step) bool {
	return launch.Via == world.Request || launch.Via == world.Scrape
}
