package goroutineorder

import (
	"fmt"

	"github.com/startuplint/startuplint/internal/check"
	"github.com/startuplint/startuplint/internal/report"
)

// earlyReporter reports a goroutine that publishes state which a sibling first sets, where the first value passes for an
// answer.
func earlyReporter(use early) (report.Finding, bool) {
	if !use.harm.Reports || use.WriterLaunch() == nil {
		return report.Finding{}, false
	}
	finding := use.finding(check.EarlyReporter)
	wrong := fmt.Sprintf("%s can read %s before %s first sets it, and %s; ", use.ReaderName(), use.Object, use.WriterName(), use.harm.Does)
	finding.Message = report.Fit(check.EarlyReporter, wrong+reporterRemedy(use), wrong+"set it once first")
	return finding, true
}

func reporterRemedy(use early) string {
	if use.IsForRequest() {
		return "set it once before serving, or answer 503 until then"
	}
	return "set it once before reporting, or wait on a gate.Value"
}

// joinReporters moves all reports of one state to the line of the worst: one first check before it mends them all.
func joinReporters(findings []report.Finding) []report.Finding {
	var worst *report.Finding
	for i, f := range findings {
		if f.Check == check.EarlyReporter && (worst == nil || f.Harm.Level > worst.Harm.Level) {
			worst = &findings[i]
		}
	}
	for i, f := range findings {
		if f.Check == check.EarlyReporter {
			findings[i].Cause, findings[i].At = worst.Cause, worst.At
		}
	}
	return findings
}
