package pollinhotpath

import (
	"golang.org/x/tools/go/analysis"

	"github.com/startuplint/startuplint/analyzers/settings"
	"github.com/startuplint/startuplint/internal/order"
	"github.com/startuplint/startuplint/internal/report"
)

// Analyzer has the default settings.
var Analyzer = New(settings.Settings{})

// New returns the analyzer with the given settings.
func New(s settings.Settings) *analysis.Analyzer {
	return report.NewAnalyzer("pollinhotpath", "find polls that every call, event or lock holder pays for", s, find)
}

// perWait lists the checks of one wait. The first that fits wins.
var perWait = []func(*wait) []report.Finding{pollInGetter, pollInHandler, pollUnderLock, pollInReconcile}

func find(w *order.Graph) report.Result {
	var findings []report.Finding
	all := waits(w)
	// One wait in the source has a step in each frame of its function.
	explained := map[site]bool{}
	for _, check := range perWait {
		var now []site
		for _, wait := range all {
			if explained[siteOf(wait.Step)] {
				continue
			}
			if found := check(wait); len(found) > 0 {
				findings, now = append(findings, found...), append(now, siteOf(wait.Step))
			}
		}
		for _, s := range now {
			explained[s] = true
		}
	}
	return report.Result{Findings: findings}
}
