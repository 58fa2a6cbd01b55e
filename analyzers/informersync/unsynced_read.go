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

// unsyncedRead reports the reads of a cache that can come before it has synced.
func unsyncedRead(c *judged) (findings []report.Finding) {
	for _, use := range c.early() {
		cause, ends := use.cause, use.harm
		findings = append(findings, report.Finding{
			Check: check.UnsyncedRead, At: slices.Concat(world.Steps{cause.Step}, c.callsAbove(use.Path, cause.Step), world.Steps{c.Start(), c.Origin()}),
			Cause: cause.Step, Use: use.Step, Path: use.Path, Harm: ends, Subject: c.Name,
			Repair:   func(at *world.Step) repair.Repair { return repairRead(c.Cache, use, at) },
			Formerly: slices.Concat(world.Steps{use.Step, c.IncompleteWait(use.Path), c.Start()}, use.Upward()),
			Message:  wording(c, use, c.Name),
			Several:  func(names []string) string { return wording(c, use, names...) },
			Trace: slices.Concat([]report.Note{
				report.At(c.Origin(), "requests %s", caches.Title(c.Informer)), report.At(c.Start(), "starts it"), waitNote(cause, use.Use),
			}, report.Route(use.Path.Steps()), endOf(use.Step, "reads the cache, which may still be empty", ends)),
		})
	}
	return findings
}

func waitNote(cause caches.Cause, use order.Use) report.Note {
	if cause.Remedy == caches.ExtendWait {
		return report.At(cause.Step, "this wait leaves it out")
	}
	return report.At(use.Judgement.Steps.First(), "this wait can be skipped")
}

// returnedUnsynced reports an exported function that starts an informer and returns its lister with no way to wait.
func returnedUnsynced(c *judged) []report.Finding {
	entry := c.HandsOutUnsynced()
	if entry == nil {
		return nil
	}
	start, title := c.Graph.Paths(c.Starts)[0], caches.Title(c.Informer)
	return []report.Finding{{
		Check: check.UnsyncedRead, At: start.Upward(), Cause: c.Origin(), Use: entry.Steps[0], Subject: c.Name,
		Repair: func(at *world.Step) repair.Repair { return repairReturned(c.Cache, start, at) },
		Harm:   harm.Harm{Level: harm.Heals, Does: "return a lister whose cache is still empty"},
		Message: fmt.Sprintf("%s returns the lister of %s before it has synced, with no way to wait; "+
			"wait for its HasSynced here, or return a kubegate.Synced gate too", entry.Func.ShortName(), title),
		Trace: []report.Note{
			report.At(c.Origin(), "requests %s", title), report.At(start.Step, "starts it, and nothing waits"),
			report.At(entry.Steps[0], "returns a lister whose cache may still be empty"),
		},
	}}
}
