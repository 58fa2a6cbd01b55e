package informersync

import (
	"fmt"
	"slices"

	"github.com/startuplint/startuplint/internal/caches"
	"github.com/startuplint/startuplint/internal/check"
	"github.com/startuplint/startuplint/internal/harm"
	"github.com/startuplint/startuplint/internal/order"
	"github.com/startuplint/startuplint/internal/report"
	"github.com/startuplint/startuplint/internal/world"
)

// swallowedWait reports a failed wait, or a "not synced" error, that is turned into a made-up value and a nil error.
func swallowedWait(w *order.Graph, explained explanations) (findings []report.Finding) {
	for _, s := range caches.SwallowedWaits(w) {
		name := s.Step.Func().ShortName()
		f := report.Finding{Check: check.SwallowedWait, At: world.Steps{s.Step}, Cause: s.Step, Subject: s.Value, Trace: failureOf(s)}
		if s.Made != nil {
			f.Harm = harm.Harm{Level: harm.Lasts, Does: "pass a made-up " + s.Value + " off as the real one", At: s.Made}
			f.Message = fmt.Sprintf("%s turns a failed wait into a made-up %s, so its callers act on data that was never read; "+
				"return the error and let them retry", name, s.Value)
			f.Trace = append(f.Trace, report.At(s.Made, "returns a made-up %s as if it were real", s.Value))
		} else {
			f.Harm = harm.Harm{Level: harm.Lasts, Does: "go on with a zero " + s.Value, At: s.Step}
			f.Message = fmt.Sprintf("%s drops a shut gate's error and goes on with a zero %s; return the error, or in an event "+
				"handler enqueue the key", name, s.Value)
		}
		findings = append(findings, f)
		explained[s.Sync.Informer] = append(explained[s.Sync.Informer], f)
		for _, read := range s.Reads() {
			f.Use = read
			explained[read.Informer] = append(explained[read.Informer], f)
		}
	}
	return findings
}

// failureOf traces a failure from the wait up to the function that swallows it.
func failureOf(s caches.Swallowed) (trace []report.Note) {
	for _, step := range slices.Backward(s.Steps()) {
		switch {
		case len(trace) > 0:
			trace = append(trace, report.At(step, "%s gets the failure", step.Func().ShortName()))
		case s.OfGate():
			trace = append(trace, report.At(step, "the gate is still shut"))
		default:
			trace = append(trace, report.At(step, "the cache has not synced yet"))
		}
	}
	return trace
}
