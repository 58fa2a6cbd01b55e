package informersync

import (
	"fmt"
	"slices"

	"github.com/startuplint/startuplint/internal/caches"
	"github.com/startuplint/startuplint/internal/check"
	"github.com/startuplint/startuplint/internal/harm"
	"github.com/startuplint/startuplint/internal/order"
	"github.com/startuplint/startuplint/internal/report"
	"github.com/startuplint/startuplint/internal/world"
)

// emptyCache reports a miss that is answered with a made-up object, where the program expects that object and its
// readiness rests on HasSynced, which an empty list satisfies.
func emptyCache(c *judged) (findings []report.Finding) {
	if len(c.Waits) == 0 {
		return nil
	}
	for _, guess := range c.Guesses() {
		creation := c.OwnCreation()
		expected := c.Pinned || creation != nil && !c.KeyVaries(guess.Read)
		if !expected || len(c.Handlers) > 0 && guess.IsBlank() || !restsOnHasSynced(c, guess.Step) {
			continue
		}
		findings = append(findings, report.Finding{
			Check: check.EmptyCache, At: world.Steps{guess.Step, c.Origin(), c.Starts.First()}, Cause: guess.Step, Use: guess.Read, Subject: c.Name,
			Harm: harm.Harm{Level: harm.Lasts, Does: "pass a made-up " + c.Name + " off as the real one", At: guess.Made},
			Message: fmt.Sprintf("%s answers a cache miss with a made-up %s, but HasSynced is true even after an empty list; "+
				"return the error, read from the API server, or use kubegate.Track", guess.Step.Func().ShortName(), c.Name),
			Trace: []report.Note{
				report.At(c.Origin(), "%s may list before the object exists", caches.Title(c.Informer)),
				report.At(creation, "the program creates the %s itself", c.Name),
				report.At(c.Syncs.First(), "readiness rests on HasSynced, which an empty list satisfies"),
				report.At(guess.Read, "the cache misses"),
				report.At(guess.Made, "returns a made-up %s as if it were found", c.Name),
			},
		})
	}
	return findings
}

// restsOnHasSynced reports whether a step is behind a wait, but not behind one for the object itself.
func restsOnHasSynced(c *judged, step *world.Step) bool {
	isEarly := func(use order.Use) bool { return use.Verdict == order.Early }
	return !slices.ContainsFunc(c.Judge(step), isEarly) && (len(c.Presence) == 0 || slices.ContainsFunc(c.JudgeBy(c.Presence, step), isEarly))
}
