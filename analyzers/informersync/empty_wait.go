package informersync

import (
	"fmt"
	"slices"

	"github.com/startuplint/startuplint/internal/caches"
	"github.com/startuplint/startuplint/internal/check"
	"github.com/startuplint/startuplint/internal/harm"
	"github.com/startuplint/startuplint/internal/order"
	"github.com/startuplint/startuplint/internal/repair"
	"github.com/startuplint/startuplint/internal/report"
	"github.com/startuplint/startuplint/internal/world"
)

// emptyWait reports a wait that has nothing to wait for, and so returns at once.
func emptyWait(w *order.Graph, explained explanations) (findings []report.Finding) {
	for _, factory := range w.Factories {
		for _, premature := range caches.PrematureWaits(w, factory) {
			findings = append(findings, explained.byWait(w, waitBeforeStart(w, premature), factory.Informers))
		}
	}
	for _, wait := range w.Steps(world.WaitSync).Where(func(s *world.Step) bool { return caches.ListsNothing(w, s) }) {
		findings = append(findings, explained.byWait(w, report.Finding{
			Check: check.EmptyWait, At: world.Steps{wait}, Cause: wait,
			Message: fmt.Sprintf("%s waits for an empty list of functions, which succeeds at once; pass the HasSynced of each "+
				"informer that it reads", wait.Func().ShortName()),
			Trace: []report.Note{report.At(wait, "the list is always empty")},
		}, caches.ReadAfter(w, wait)))
	}
	return findings
}

func waitBeforeStart(w *order.Graph, premature caches.PrematureWait) report.Finding {
	wait, start := premature.Wait, premature.Start
	when, remedy := "before", "call Start first"
	if start.Goroutine() != wait.Goroutine() {
		when, remedy = "while another goroutine has yet to call", "call Start, which does not block, on this goroutine first"
	}
	return report.Finding{
		Check: check.EmptyWait, At: wait.Upward(), Cause: wait.Step,
		Repair:  func(*world.Step) repair.Repair { return repairPrematureWait(w, premature) },
		Message: fmt.Sprintf("%s can wait for the factory %s Start, and then waits for nothing; %s", wait.Step.Func().ShortName(), when, remedy),
		Trace: slices.Concat(report.Route(start.Steps()), []report.Note{report.At(start.Step, "starts the informers")},
			report.Route(wait.Steps()), []report.Note{report.At(wait.Step, "covers only started informers, so it can return at once")}),
	}
}

// byWait gives a finding about a wait the worst harm among the reads that it was to protect.
func (e explanations) byWait(w *order.Graph, f report.Finding, informers []*world.Informer) report.Finding {
	f.Harm = harm.Harm{Level: harm.Heals, Does: "go on with caches that are still empty"}
	for _, informer := range informers {
		c := caches.Gather(w, informer)
		for _, read := range c.EarlyWithout(f.Cause) {
			if ends := harm.OfMiss(c, read); ends.Level > f.Harm.Level {
				f.Harm, f.Use = ends, read.Step
				f.Trace = append(f.Trace, endOf(read.Step, "reads the cache, which may still be empty", ends)...)
			}
		}
	}
	for _, informer := range informers {
		e[informer] = append(e[informer], f)
	}
	return f
}
