package pollinhotpath

import (
	"github.com/startuplint/startuplint/internal/check"
	"github.com/startuplint/startuplint/internal/harm"
	"github.com/startuplint/startuplint/internal/polls"
	"github.com/startuplint/startuplint/internal/report"
)

// pollInGetter reports a getter or request handler that waits on each call for a condition that comes true once.
func pollInGetter(w *polls.Wait) (findings []report.Finding) {
	for _, g := range w.Getters() {
		f := finding(check.PollInGetter, g.Stall, harm.OfGetter(g), report.At(g.Repeater(), "runs again and again"))
		f.Subject, f.Message = g.Use.Func().ShortName(), getterMessage(g)
		if g.IsGeneral {
			f.Cause, f.Use, f.Subject = w.Step, g.Use.Step, w.Func().ShortName()
		}
		findings = append(findings, f)
	}
	return findings
}

func getterMessage(g polls.Getter) string {
	when, remedy := "on every call", "wait once at start-up and fail here until then, or share a gate"
	switch {
	case g.Form == polls.Gate:
		remedy = "create the gate once, beside the state that it guards"
	case g.Serves:
		when, remedy = "on every request", "answer that the server is not ready, or wait once before serving"
	case g.Event != nil:
		// An error would make the handler drop its event.
		remedy = "fail here until then, and let " + g.Event.Func().ShortName() + " queue its event for a worker"
	}
	wrong := waits(g.Use.Step, g.Wait) + " " + when
	return report.Fit(check.PollInGetter,
		wrong+" for something that happens once, so each stalls anew until it does; "+remedy,
		wrong+", so each stalls anew; "+remedy)
}
