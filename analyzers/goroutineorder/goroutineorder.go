package goroutineorder

import (
	"cmp"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/startuplint/startuplint/analyzers/settings"
	"github.com/startuplint/startuplint/internal/check"
	"github.com/startuplint/startuplint/internal/order"
	"github.com/startuplint/startuplint/internal/report"
	"github.com/startuplint/startuplint/internal/states"
)

// Analyzer has the default settings.
var Analyzer = New(settings.Settings{})

// New returns the analyzer with the given settings.
func New(s settings.Settings) *analysis.Analyzer {
	return report.NewAnalyzer("goroutineorder", "find state that is used before another goroutine first sets it", s, find)
}

// perUse lists the checks of one early use. The first that fits wins.
var perUse = []func(early) (report.Finding, bool){trustedTooSoon, sleepOrdering, earlyReporter, earlyReader}

func find(w *order.Graph) (result report.Result) {
	program := states.Gather(w)
	var faulty, quiet []*states.State
	examine := func(own bool, goesOn func() bool) {
		for _, a := range program.Announcements {
			// What is announced within the program concerns the announcer's own steps, which its package has judged.
			if report.IsOwn(w.World, a.At) == own && (own || a.Audience >= states.Balancer) && goesOn() && !w.Spent(a.At) {
				result.Findings = append(result.Findings, earlyReady(a)...)
			}
		}
		for _, s := range program.States {
			if s.IsOwn() != own || !goesOn() {
				continue
			}
			uses := earlyUses(s)
			if result.Findings = append(result.Findings, findingsOf(uses)...); len(uses) > 0 {
				faulty = append(faulty, s)
			} else {
				quiet = append(quiet, s)
			}
		}
	}
	examine(true, func() bool { return true })
	examine(false, w.Spare())
	result.Findings = oneCheckForEachCause(explainedBy(earlyProbe(w), result.Findings))
	// Of those on one line, the first tells the story, and a short one tells it best.
	slices.SortStableFunc(result.Findings, func(a, b report.Finding) int { return cmp.Compare(len(a.Trace), len(b.Trace)) })
	result.Mapped = func() []report.Thing {
		things := thingsOf(faulty)
		w.Ration()
		return append(things, thingsOf(quiet)...)
	}
	return result
}

// findingsOf words the early uses of one state.
func findingsOf(uses []early) (findings []report.Finding) {
	for _, use := range uses {
		for _, check := range perUse {
			if found, fits := check(use); fits {
				findings = append(findings, found)
				break
			}
		}
	}
	return joinReaders(joinReporters(findings), uses)
}

// explainedBy puts the findings about a manager's probes in the place of others about the same uses.
func explainedBy(probes, others []report.Finding) []report.Finding {
	return append(probes, slices.DeleteFunc(others, func(other report.Finding) bool {
		return slices.ContainsFunc(probes, func(probe report.Finding) bool { return probe.Use == other.Use })
	})...)
}

// oneCheckForEachCause keeps, of the findings that one edit mends, those of the check that sees the worst harm.
func oneCheckForEachCause(findings []report.Finding) []report.Finding {
	slices.SortStableFunc(findings, func(a, b report.Finding) int { return cmp.Compare(b.Harm.Level, a.Harm.Level) })
	chosen := map[check.Position]check.ID{}
	return slices.DeleteFunc(findings, func(f report.Finding) bool {
		at := f.Cause.Position()
		chosen[at] = cmp.Or(chosen[at], f.Check)
		return chosen[at] != f.Check
	})
}
