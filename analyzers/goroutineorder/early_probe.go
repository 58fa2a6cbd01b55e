package goroutineorder

import (
	"fmt"
	"slices"

	"github.com/startuplint/startuplint/internal/check"
	"github.com/startuplint/startuplint/internal/harm"
	"github.com/startuplint/startuplint/internal/known"
	"github.com/startuplint/startuplint/internal/managers"
	"github.com/startuplint/startuplint/internal/order"
	"github.com/startuplint/startuplint/internal/report"
	"github.com/startuplint/startuplint/internal/world"
)

// earlyProbe reports the ready checks of a controller-runtime manager that pass before its webhooks can answer.
func earlyProbe(w *order.Graph) (findings []report.Finding) {
	for _, m := range managers.Gather(w) {
		if checks := m.TasksFor(world.ReadyCheck); len(checks) > 0 && !m.Exposed {
			findings = slices.Concat(findings, unregisteredWebhooks(m, checks[0]), unfilledWebhooks(m, checks[0]))
		}
	}
	return findings
}

func unregisteredWebhooks(m *managers.Manager, ready *world.Task) (findings []report.Finding) {
	for _, late := range m.LateWebhooks() {
		if !m.Ignores(late.Step) {
			continue
		}
		end := harm.Harm{Level: harm.Heals, Does: "get admission requests that nothing answers", At: late.Step}
		if managers.IsDelayed(late) {
			end.Level = harm.Lasts // the gap is as long as that wait
		}
		findings = append(findings, report.Finding{
			Check: check.EarlyReady, At: world.Steps{ready.Added}, Cause: ready.Added, Use: late.Step, Harm: end,
			Message: fmt.Sprintf("this ready check passes before %s has registered the webhook, so the API server's calls fail; "+
				"let it fail until then", late.Step.Func().ShortName()),
			Trace: slices.Concat([]report.Note{report.At(ready.Added, "the check does not wait for the webhook")}, report.Route(late.Steps()),
				[]report.Note{report.At(late.Step, "registers the webhook, while the manager may be running")}),
		})
	}
	return findings
}

func unfilledWebhooks(m *managers.Manager, ready *world.Task) (findings []report.Finding) {
	for _, table := range m.Tables(world.Runnable, world.Webhook) {
		filler := table.Fill.Func().ShortName()
		if table.Task.Stage == world.Leaders && m.Elects {
			filler += ", on the leader alone,"
		}
		for _, read := range table.Uses {
			end := harm.OfValue(read.Path)
			if known.SaysReady(table.Name) {
				end = end.AtMost(harm.Heals) // a webhook that tests such a flag refuses for now
			}
			if end.Level != harm.None && !m.IsEarly(table, read) {
				// This is no finding, and keeps the other checks, which know no manager, from making one.
				end = harm.Harm{Level: harm.None, Does: "no request comes until it is set"}
			}
			findings = append(findings, report.Finding{
				Check: check.EarlyReady, At: world.Steps{ready.Added}, Cause: ready.Added, Use: read.Step, Path: read.Path,
				Harm: end, Subject: table.Name,
				Message: fmt.Sprintf("this ready check passes before %s has set %s, so the webhook can %s; let it fail until then",
					filler, table.Name, end.Does),
				Trace: []report.Note{
					report.At(ready.Added, "the check does not wait for %s", table.Name),
					report.At(table.Task.Added, "the manager starts this runnable after its webhook server"),
					report.At(table.Fill, "first sets %s", table.Name), report.At(read.Step, "the webhook reads it"),
				},
			})
		}
	}
	return findings
}
