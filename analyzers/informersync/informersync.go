package informersync

import (
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/startuplint/startuplint/analyzers/settings"
	"github.com/startuplint/startuplint/internal/caches"
	"github.com/startuplint/startuplint/internal/check"
	"github.com/startuplint/startuplint/internal/order"
	"github.com/startuplint/startuplint/internal/report"
	"github.com/startuplint/startuplint/internal/world"
)

// Analyzer has the default settings.
var Analyzer = New(settings.Settings{})

// New returns the analyzer with the given settings.
func New(s settings.Settings) *analysis.Analyzer {
	return report.NewAnalyzer("informersync", "find code that trusts an informer's cache too early", s, find)
}

// perCache lists the checks of one cache. One mistake gives one finding, so the first that fits wins.
var perCache = []func(*judged) []report.Finding{
	emptyCache, neverStarted, stoppedEarly, ignoredWait, unsyncedRead, returnedUnsynced,
}

// explanations holds, by informer, the findings about waits that account for its early reads.
type explanations map[*world.Informer][]report.Finding

func find(w *order.Graph) (result report.Result) {
	explained := explanations{}
	result.Findings = slices.Concat(swallowedWait(w, explained), emptyWait(w, explained))
	all, left := judgeAll(w)
	result.Things = left
	deriver := caches.NewDeriver()
	for _, c := range all {
		found := findIn(c, explained[c.Informer])
		for _, f := range slices.Concat(explained[c.Informer], found) {
			if f.Check != check.UnsyncedRead || len(c.early()) == 0 {
				c.spoil(f)
			}
		}
		// What a handler builds is a cache of its own, which a wait for the informer does not cover.
		result.Findings = slices.Concat(result.Findings, found, handlerNotSynced(deriver.From(c.Cache)))
		if c.Factory == nil || !c.Factory.Managed {
			result.Things = append(result.Things, c.thing())
		}
	}
	managed := managerChecks(w, all)
	result.Findings = slices.Concat(result.Findings, managed.Findings, cacheLag(w))
	result.Things = slices.Concat(result.Things, managed.Things, derivedThings(result.Findings))
	return result
}

func findIn(c *judged, explained []report.Finding) []report.Finding {
	if len(explained) > 0 {
		// Mending the wait would not start an informer that is requested too late.
		return neverStarted(c)
	}
	for _, check := range perCache {
		if found := check(c); len(found) > 0 {
			return found
		}
	}
	return nil
}
