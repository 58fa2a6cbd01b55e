package informersync

import (
	"fmt"
	"slices"

	"github.com/startuplint/startuplint/internal/caches"
	"github.com/startuplint/startuplint/internal/check"
	"github.com/startuplint/startuplint/internal/harm"
	"github.com/startuplint/startuplint/internal/repair"
	"github.com/startuplint/startuplint/internal/report"
	"github.com/startuplint/startuplint/internal/world"
)

// neverStarted reports an informer that is read or waited for, although nothing runs it.
func neverStarted(c *judged) []report.Finding {
	request, start := c.LateRequest()
	if request == nil && !c.LacksStart() {
		return nil
	}
	use := c.Dependents().First()
	if use == nil {
		return nil
	}
	title, outcome := caches.Title(c.Informer), "its cache stays empty"
	f := report.Finding{
		Check: check.NeverStarted, Cause: c.Origin(), Use: use, Subject: c.Name,
		Harm: harm.Harm{Level: harm.Lasts, Does: "read a cache that stays empty", At: use},
	}
	if use.Kind == world.TestSync || use.Kind == world.WaitSync {
		outcome, f.Harm.Does = "it never syncs", "wait for ever"
	} else if use.Kind != world.Get && use.Kind != world.List {
		outcome, f.Harm.Does = "its handlers never run", "miss every event"
	}
	if c.asksServerAlways() {
		f.Harm.Level = harm.Heals
	}
	if request != nil {
		f.Message = fmt.Sprintf("%s is first requested after the factory's last Start, so %s; call Informer or Lister "+
			"before Start, or call Start again", title, outcome)
		f.Trace = append(report.Route(start.Steps()), report.At(start.Step, "Start runs only the informers requested so far"))
		f.Repair = func(*world.Step) repair.Repair { return repairLateRequest(c.Cache, request, start) }
	} else {
		remedy := "run it"
		if c.Factory != nil {
			remedy = "call the factory's Start after requesting it"
		}
		if c.IsMadeElsewhere() {
			f.Harm.Level = harm.Heals
		}
		request = c.Graph.Paths(world.Steps{c.Origin()})[0]
		f.Message = fmt.Sprintf("nothing starts %s, so %s; %s", title, outcome, remedy)
		f.Trace = []report.Note{report.At(c.Made(), "made here, and never started")}
	}
	f.At, f.Formerly = request.Upward(), request.Upward()
	if start != nil && c.IsLateWithOthers(start.Step) {
		// One edit to the Start puts all the requests right.
		f.At = append(start.Upward(), f.At...)
		f.Message = startsTooEarly(title)
		f.Several = func(names []string) string {
			return report.Fit(check.NeverStarted,
				startsTooEarly("the "+report.List(names)+" informers"), startsTooEarly(fmt.Sprintf("%d informers", len(names))))
		}
	}
	f.Trace = slices.Concat(f.Trace, report.Route(request.Steps()),
		[]report.Note{report.At(request.Step, "requests %s", title), report.At(use, "relies on it, but %s", outcome)})
	return []report.Finding{f}
}

// asksServerAlways reports whether the cache is only ever read with a fallback on the API server.
func (c *judged) asksServerAlways() bool {
	relies := func(read *world.Path) bool { return !harm.OfMiss(c.Cache, read).Asks }
	return len(c.Syncs) == 0 && len(c.Reads) > 0 && !slices.ContainsFunc(c.Graph.Paths(c.Reads), relies)
}

func startsTooEarly(informers string) string {
	return "this Start comes before the first request for " + informers + ", and so leaves a cache empty for good; call Start after the last request"
}
