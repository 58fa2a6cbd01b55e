package goroutineorder

import (
	"golang.org/x/tools/go/analysis"

	"github.com/startuplint/startuplint/analyzers/settings"
	"github.com/startuplint/startuplint/internal/ir"
	"github.com/startuplint/startuplint/internal/order"
	"github.com/startuplint/startuplint/internal/report"
	"github.com/startuplint/startuplint/internal/world"
)

// Analyzer has the default settings.
var Analyzer = New(settings.Settings{})

// New returns the analyzer with the given settings.
func New(s settings.Settings) *analysis.Analyzer {
	return report.NewAnalyzer("goroutineorder", "find state that is used before another goroutine first sets it", s, find)
}

// perRace lists the checks of one read that can precede a first write. The first that fits wins.
var perRace = []func(*race) (report.Finding, bool){sleepOrdering, earlyReader, earlyReporter, earlyValue}

// A mistake is a launch that is too early for one writer, however many functions it runs and variables they share.
type mistake struct {
	launcher *world.Frame
	launch   ir.Ref
	writer   *world.Step
}

func find(w *order.Graph) report.Result {
	states := sharedStates(w)
	findings, announced := earlyReady(w, states)
	reported := map[mistake]bool{}
	for _, s := range states {
		if announced[s] || w.Spent(s.writes[0]) {
			continue
		}
		for _, r := range s.races() {
			reader := r.reader().Origin()
			if !r.writerLaunched() {
				// Moving the write up mends every launch on this branch.
				reader = r.readBranch.Origin()
			}
			pair := mistake{reader.Frame, reader.Ref, r.write.Goroutine()}
			if reported[pair] {
				continue
			}
			for _, check := range perRace {
				if finding, ok := check(r); ok {
					if reported[pair] = !r.isOrdered(); reported[pair] {
						findings = append(findings, finding)
					}
					break
				}
			}
		}
	}
	return report.Result{Findings: append(findings, earlyProbe(w)...)}
}
