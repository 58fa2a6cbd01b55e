package informersync

import (
	"fmt"
	"slices"

	"github.com/startuplint/startuplint/internal/check"
	"github.com/startuplint/startuplint/internal/harm"
	"github.com/startuplint/startuplint/internal/managers"
	"github.com/startuplint/startuplint/internal/report"
	"github.com/startuplint/startuplint/internal/world"
)

// unfilledTable reports a runnable or a webhook that acts on a table which a reconciler fills one object at a time. A
// manager starts them side by side, and nothing tells when the first pass is done.
func unfilledTable(m *managers.Manager) (findings []report.Finding) {
	for _, table := range m.Tables(world.Reconciler, world.Runnable, world.Webhook) {
		if !table.Grows() {
			continue
		}
		for _, read := range table.Uses {
			end := harm.OfUnfinished(read.Path)
			if end.Level != harm.Lasts || !m.IsEarly(table, read) {
				continue
			}
			if managers.IsDelayed(read.Path) {
				end.Level = harm.Heals
			}
			findings = append(findings, report.Finding{
				Check: check.HandlerNotSynced, At: world.Steps{read.Task.Added}, Cause: table.Fill, Use: read.Step, Path: read.Path,
				Harm: end, Subject: table.Name,
				Message: fmt.Sprintf("%s can use %s before %s has seen each object, and %s; fill it from a full List first",
					read.Step.Func().ShortName(), table.Name, table.Fill.Func().ShortName(), end.Does),
				Trace: slices.Concat([]report.Note{report.At(table.Fill, "a reconciler fills %s, one object at a time", table.Name)},
					report.Route(read.Steps()), []report.Note{report.At(read.Step, "reads it, while it may be incomplete")}),
			})
		}
	}
	return findings
}
