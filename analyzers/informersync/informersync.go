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

// findIn runs the checks of one cache. One mistake gives one finding, but many controllers share an informer, and the
// mistake of one must not hide another's.
func findIn(c *judged, explained []report.Finding) []report.Finding {
	// Mending a wait would not start an informer that is requested too late.
	if found := neverStarted(c); len(found) > 0 || slices.ContainsFunc(explained, isEmptyWait) {
		return found
	}
	if found := startedLate(c); len(found) > 0 {
		return found
	}
	found := slices.Concat(stoppedEarly(c), ignoredWait(c))
	if len(explained) == 0 {
		found = append(found, emptyCache(c)...)
	}
	accounted := slices.Concat(explained, found)
	found = append(found, slices.DeleteFunc(unsyncedRead(c), func(read report.Finding) bool {
		return slices.ContainsFunc(accounted, func(f report.Finding) bool { return accountsFor(f, read.Path) })
	})...)
	if len(found)+len(explained) == 0 {
		return returnedUnsynced(c)
	}
	return found
}

func isEmptyWait(f report.Finding) bool { return f.Check == check.EmptyWait }

// accountsFor reports whether a finding about a wait tells of an early read too.
func accountsFor(f report.Finding, read *world.Path) bool {
	if f.Check == check.StoppedEarly {
		return false
	}
	return f.Use == read.Step || read.Has(func(step *world.Step) bool { return step.Frame == f.Cause.Frame && f.Cause.Precedes(step) })
}
