package informersync

import (
	"golang.org/x/tools/go/analysis"

	"github.com/startuplint/startuplint/analyzers/settings"
	"github.com/startuplint/startuplint/internal/caches"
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

// perInformer lists the checks of one informer. One mistake gives one finding, so the first that fits wins.
var perInformer = []func(*cache) []report.Finding{
	emptyCache, neverStarted, stoppedEarly, ignoredWait, unsyncedRead, handlerNotSynced,
}

func find(w *order.Graph) report.Result {
	explained := map[*world.Informer]bool{}
	findings := swallowedWait(w, explained)
	findings = append(findings, emptyWait(w, explained)...)
	for _, informer := range w.Informers {
		if len(informer.Steps) == 0 || informer.Manual || w.Spent(informer.Steps[0]) {
			continue
		}
		c := newCache(w, informer)
		if explained[informer] {
			// Mending the wait would not start an informer that is requested too late.
			findings = append(findings, neverStarted(c)...)
			continue
		}
		for _, check := range perInformer {
			if found := check(c); len(found) > 0 {
				findings = append(findings, found...)
				break
			}
		}
	}
	findings = append(findings, managerNotStarted(w)...)
	return report.Result{Findings: append(findings, cacheLag(w)...)}
}

// A cache is the subject of most checks here.
type cache struct{ *caches.Cache }

func newCache(w *order.Graph, informer *world.Informer) *cache {
	return &cache{caches.Gather(w, informer)}
}
