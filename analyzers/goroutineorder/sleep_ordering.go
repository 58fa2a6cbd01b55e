package goroutineorder

import (
	"fmt"
	"slices"

	"github.com/startuplint/startuplint/internal/check"
	"github.com/startuplint/startuplint/internal/flow"
	"github.com/startuplint/startuplint/internal/ir"
	"github.com/startuplint/startuplint/internal/report"
	"github.com/startuplint/startuplint/internal/world"
)

// sleepOrdering reports a use that only a sleep puts after a goroutine's first write.
func sleepOrdering(r *race) (report.Finding, bool) {
	sleep := r.sleepBeforeRead()
	if sleep == nil || !r.writerLaunched() || r.waitsForUnknown() ||
		r.isGuard() {
		return report.Finding{}, false
	}
	finding := r.finding(report.Note{})
	finding.Check, finding.At = check.SleepOrdering, slices.Insert(finding.At, 0, sleep)
	finding.Trace = slices.Insert(finding.Trace, len(finding.Trace)-2, report.At(sleep, "sleeps, which orders nothing"))
	finding.Message = fmt.Sprintf("only a sleep keeps %s from using %s before %s first sets it, so a slow start breaks it; "+
		"wait on a channel that the writer closes, or on a gate.Value", r.readerName(), r.Object, r.writerName())
	return finding, true
}

// sleepBeforeRead returns a single sleep that always comes between the writer's launch and the read.
func (r *race) sleepBeforeRead() *world.Step {
	for _, step := range from(r.read, r.readBranch) {
		for _, sleep := range slices.Concat(step.Frame.Of(world.Sleep), step.Frame.Of(world.Call)) {
			if onlySleeps(sleep) && !sleep.InLoop() && step.Func().Dominates(sleep.Ref, step.Ref) && (step != r.readBranch || r.writeBranch.Precedes(sleep)) {
				return sleep
			}
		}
	}
	return nil
}

// isGuard reports whether the reader does nothing with the unset value: it logs it, or skips its work.
func (r *race) isGuard() bool {
	return flow.Find(r.read, r.first, func(use flow.Use) bool {
		if kind := use.Op().Kind; use.Takes() && !use.Outcome.Unsure(use.Ref) {
			return kind == ir.Call || kind == ir.Print || kind == ir.Send || kind == ir.Field || kind == ir.Element ||
				kind == ir.Return && use.Frame.Callers.Any((*world.Step).Outside)
		}
		return false
	}) == nil
}

// onlySleeps reports whether a step is a sleep, or calls a helper that does nothing else.
func onlySleeps(step *world.Step) bool {
	step = step.Unwrapped()
	return step.Kind == world.Sleep && !step.InLoop()
}
