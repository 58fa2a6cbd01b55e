package goroutineorder

import (
	"golang.org/x/tools/go/analysis"

	"github.com/startuplint/startuplint/analyzers/settings"
	"github.com/startuplint/startuplint/internal/replay"
)

// Analyzer has the default settings.
var Analyzer = New(settings.Settings{})

// New returns the analyzer with the given settings.
func New(s settings.Settings) *analysis.Analyzer {
	return replay.NewAnalyzer("goroutineorder", "find state that is used before another goroutine first sets it", s, find)
}

// perRace lists the checks of one read that can precede a first write. The first that fits wins.
var perRace = []func(*race) (replay.Finding, bool){sleepOrdering, earlyReader, earlyReporter}

func find(w *replay.World) []replay.Finding {
	states := sharedStates(w)
	findings, announced := earlyReady(w, states)
	// A reader that is too early for one writer is one mistake, however many variables the two share.
	reported := map[[2]*replay.Step]bool{}
	for _, s := range states {
		if announced[s] {
			continue
		}
		for _, r := range s.races() {
			pair := [2]*replay.Step{r.reader(), r.write.Goroutine()}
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
	return findings
}
