package informersync

import (
	"fmt"
	"slices"

	"github.com/startuplint/startuplint/internal/check"
	"github.com/startuplint/startuplint/internal/ir"
	"github.com/startuplint/startuplint/internal/known"
	"github.com/startuplint/startuplint/internal/order"
	"github.com/startuplint/startuplint/internal/report"
	"github.com/startuplint/startuplint/internal/world"
)

// managerNotStarted reports a read through a manager's cached client that the manager's Start can only follow.
func managerNotStarted(w *order.Graph) []report.Finding {
	var findings []report.Finding
	for _, manager := range w.Factories {
		reads, starts := manager.Steps.Of(world.ClientRead), manager.Steps.Of(world.Start)
		if manager.Bypassed || len(reads) == 0 || len(starts) == 0 {
			continue
		}
		for _, read := range order.Uncovered(w.AfterLaunching(starts).Paths(reads)) {
			later := w.After(world.Steps{read.Step}).Paths(starts)
			i := slices.IndexFunc(later, func(start *world.Path) bool {
				return start.Covered && start.Scope == read.Scope || start.Scope.Constructor == read.Scope && !manager.Given
			})
			if read.Launch != nil || i < 0 || expectsNotStarted(read.Step) {
				continue
			}
			kind := read.Step.Informer.Name
			findings = append(findings, report.Finding{
				Check: check.ManagerNotStarted, At: read.Upward(), Cause: read.Step, Subject: kind,
				Message: fmt.Sprintf("%s reads a %s through the manager's cached client before the manager starts, which fails; "+
					"read through GetAPIReader, or move this into a Runnable", read.Step.Func().ShortName(), kind),
				Trace: append(report.Route(read.Steps()),
					report.At(read.Step, "the cache is not started yet"), report.At(later[i].Step, "the manager starts only here")),
			})
		}
	}
	return findings
}

// expectsNotStarted reports whether the reader, or a helper that it gives the error to, knows the error of a cache that
// has not started. Such a read only asks whether the kind exists.
func expectsNotStarted(read *world.Step) bool {
	knows := func(fn *ir.Func) bool {
		return slices.ContainsFunc(fn.Ops, func(op ir.Op) bool { return op.Type == known.CacheNotStarted })
	}
	return knows(read.Func()) || read.Frame.Of(world.Call).Any(func(call *world.Step) bool {
		return slices.Contains(call.Op().Args, read.Ref) && knows(call.Callee.Func)
	})
}
