package goroutineorder

import (
	"fmt"
	"slices"

	"github.com/startuplint/startuplint/internal/check"
	"github.com/startuplint/startuplint/internal/report"
)

// sleepOrdering reports a use that only a sleep puts after a goroutine's first write.
func sleepOrdering(use early) (report.Finding, bool) {
	sleep := use.Sleep()
	if sleep == nil {
		return report.Finding{}, false
	}
	finding := use.finding(check.SleepOrdering)
	finding.Cause, finding.At, finding.Formerly = sleep, slices.Insert(finding.At, 0, sleep), slices.Insert(finding.Formerly, 0, sleep)
	finding.Trace = slices.Insert(finding.Trace, len(finding.Trace)-2, report.At(sleep, "sleeps, which orders nothing"))
	wrong := fmt.Sprintf("only a sleep keeps %s from using %s before %s first sets it", use.ReaderName(), use.Object, use.WriterName())
	const edit = "; wait on a channel or a gate.Value"
	finding.Message = report.Fit(check.SleepOrdering, wrong+", so a slow start makes it "+use.harm.Does+edit, wrong+edit)
	return finding, true
}
