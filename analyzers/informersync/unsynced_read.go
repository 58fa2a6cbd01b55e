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
		reader := use.Step.Func().ShortName()
		word := func(informers string) string { return wording(c, cause, informers, reader, ends.Does) }
		findings = append(findings, report.Finding{
			Check: check.UnsyncedRead, At: slices.Concat(world.Steps{cause.Step}, callsAbove(use.Path, cause.Step), world.Steps{c.Start(), c.Origin()}),
			Cause: cause.Step, Use: use.Step, Path: use.Path, Harm: ends, Subject: c.Name,
			Repair:   func(at *world.Step) repair.Repair { return repairRead(c.Cache, use, at) },
			Formerly: slices.Concat(world.Steps{use.Step, c.IncompleteWait(use.Path), c.Start()}, use.Upward()),
			Message:  word(caches.Title(c.Informer)),
			Several:  func(names []string) string { return word("the " + report.List(names) + " informers") },
			Trace: slices.Concat([]report.Note{
				report.At(c.Origin(), "requests %s", caches.Title(c.Informer)), report.At(c.Start(), "starts it"), waitNote(cause, use.Use),
			}, report.Route(use.Path.Steps()), endOf(use.Step, "reads the cache, which may still be empty", ends)),
		})
	}
	return findings
}

// wordings gives, for each remedy, what goes wrong and the edit. The blanks are the informers, the reader and the harm.
var wordings = map[caches.Remedy][2]string{
	caches.ExtendWait:     {"this wait leaves out %s, so %s can %s", "add the missing HasSynced"},
	caches.InsertWait:     {"nothing waits for %s before this, so %s can %s", "wait for HasSynced first"},
	caches.MoveWait:       {"the wait for %s comes only after this, so %s can %s", "move the wait up"},
	caches.StartFirst:     {"this comes before the start of %s, so %s can %s", "start and wait first"},
	caches.DelayHandler:   {"this handler runs before %s can have synced, so %s can %s", "add it after the wait, or let it just enqueue a key"},
	caches.WaitAfterStart: {"nothing waits for %s after this start, so %s can %s", "wait for HasSynced here"},
}

func wording(c *judged, cause caches.Cause, informers, reader, harm string) string {
	wrong, edit := wordings[cause.Remedy][0], wordings[cause.Remedy][1]
	if stored, _ := c.StoredSync(cause.Step); stored != nil && informers == caches.Title(c.Informer) {
		edit = "add " + stored.Name
	} else if c.Reflector {
		edit = "use an informer and wait for its HasSynced"
	}
	if !report.IsOwn(c.Graph.World, cause.Step) {
		wrong, edit = "%[2]s can read %[1]s too early, and %[3]s", "in "+cause.Func().ShortName()+", "+elsewhere[cause.Remedy == caches.ExtendWait]
	}
	return fmt.Sprintf(wrong, informers, reader, harm) + "; " + edit
}

// elsewhere words an edit in another package, by whether it extends a wait.
var elsewhere = map[bool]string{true: "add the missing HasSynced to the wait", false: "wait for HasSynced first"}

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
