package pollinhotpath

import (
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/startuplint/startuplint/analyzers/settings"
	"github.com/startuplint/startuplint/internal/harm"
	"github.com/startuplint/startuplint/internal/order"
	"github.com/startuplint/startuplint/internal/polls"
	"github.com/startuplint/startuplint/internal/report"
)

// Analyzer has the default settings.
var Analyzer = New(settings.Settings{})

// New returns the analyzer with the given settings.
func New(s settings.Settings) *analysis.Analyzer {
	return report.NewAnalyzer("pollinhotpath", "find polls that every call, event or lock holder pays for", s, find)
}

// A waitCheck reports on one wait in one frame.
type waitCheck func(*polls.Wait) []report.Finding

// checksOf lists the checks in the order in which they get to explain a wait. The opt-in one is last, so it hides none.
func checksOf(w *polls.Wait) []waitCheck {
	if w.HoldsLock() {
		return []waitCheck{pollInHandler, pollUnderLock, pollInGetter, pollInReconcile}
	}
	return []waitCheck{pollInGetter, pollInHandler, pollUnderLock, pollInReconcile}
}

func find(graph *order.Graph) (result report.Result) {
	for _, site := range polls.Find(graph) {
		if graph.Spent(site[0].Step) {
			break
		}
		result.Findings = append(result.Findings, explain(site)...)
	}
	return result
}

// explain gives a wait to one check after another, until one has an error. A note is hidden by default, so it cannot
// stand for the findings of other checks.
func explain(site []*polls.Wait) (findings []report.Finding) {
	for _, check := range checksOf(site[0]) {
		for _, w := range site {
			findings = append(findings, check(w)...)
		}
		if slices.ContainsFunc(findings, func(f report.Finding) bool { return f.Harm.Level == harm.Lasts }) {
			break
		}
	}
	return findings
}
