package goroutineorder

import (
	"fmt"
	"slices"

	"github.com/startuplint/startuplint/internal/check"
	"github.com/startuplint/startuplint/internal/harm"
	"github.com/startuplint/startuplint/internal/report"
	"github.com/startuplint/startuplint/internal/states"
	"github.com/startuplint/startuplint/internal/world"
)

// trustedTooSoon reports an announcement that lets a read go ahead of the first write.
func trustedTooSoon(use early) (report.Finding, bool) {
	if use.Trusts == nil {
		return report.Finding{}, false
	}
	what := fmt.Sprintf("%s first sets %s, so %s can %s", use.Write.Step.Func().ShortName(), use.Object, use.Read.Step.Func().ShortName(), use.harm.Does)
	finding := announcedBefore(use.Trusts, what, remedies[!use.Trusts.IsFollowedBy(use.Write)], use.harm)
	finding.Use, finding.Trace = use.Read.Step, append(finding.Trace, use.finding(check.EarlyReady).Trace...)
	return finding, true
}

// earlyReady reports a promise to someone outside that is made before a port is bound or a start-up step has ended.
func earlyReady(a *states.Announcement) []report.Finding {
	if port, ok := a.UnboundPort(); ok {
		end := harm.OfUnboundPort(a, port)
		finding := announcedBefore(a, "the port is bound, so it can "+end.Does, "listen first, then announce and serve", end)
		finding.Use = port.Write.Step
		finding.Trace = slices.Concat(finding.Trace, report.Route(port.WriteSteps()), []report.Note{report.At(port.Write.Step, "binds the port")})
		return []report.Finding{finding}
	}
	work, wait := a.UnfinishedStep()
	if work == nil {
		return nil
	}
	what := "the caches have synced"
	if wait == nil {
		what = work.Callee.Title() + " has finished"
	}
	finding := announcedBefore(a, what, remedies[work.Kind == world.Launch], harm.OfUnfinishedStep(work))
	finding.Trace = slices.Concat(finding.Trace, report.Route(world.Steps{work}), []report.Note{report.At(wait, "waits for the caches only now")})
	return []report.Finding{finding}
}

// remedies words the edit, by whether the work is on another goroutine than the announcement.
var remedies = map[bool]string{false: "announce it afterwards", true: "wait for that goroutine first"}

func announcedBefore(a *states.Announcement, what, remedy string, end harm.Harm) report.Finding {
	return report.Finding{
		Check: check.EarlyReady, At: world.Steps{a.At, a.Signal}, Cause: a.At, Subject: a.Name, Harm: end,
		Message: fmt.Sprintf("%s announces readiness through %s before %s; %s", a.At.Func().ShortName(), a.Name, what, remedy),
		Trace:   []report.Note{report.At(a.At, "announces readiness")},
	}
}
