package informersync

import (
	"fmt"
	"slices"

	"github.com/startuplint/startuplint/internal/caches"
	"github.com/startuplint/startuplint/internal/check"
	"github.com/startuplint/startuplint/internal/harm"
	"github.com/startuplint/startuplint/internal/order"
	"github.com/startuplint/startuplint/internal/repair"
	"github.com/startuplint/startuplint/internal/report"
	"github.com/startuplint/startuplint/internal/world"
)

// handlerNotSynced reports state that is built from an informer's events, and used before the first list is worked off.
func handlerNotSynced(states []*caches.Derived) (findings []report.Finding) {
	for _, state := range states {
		for _, use := range state.EarlyUses() {
			findings = append(findings, usedPartial(state, use, harm.OfPartial(state, use.Path)))
		}
	}
	return findings
}

func usedPartial(state *caches.Derived, use order.Use, damage harm.Harm) report.Finding {
	added := state.Handler.Added
	formerly := append(world.Steps{added}, use.Upward()...)
	at, builder, remedy := formerly, "handler", "wait for the HasSynced of this registration"
	switch {
	case state.Queued:
		at, builder, remedy = append(world.Steps{use.Fork}, use.Upward()...), "worker", "work off the queue's first items before that"
	case !state.HasRegistration():
		remedy = "wait for the informer's HasSynced first"
	}
	reader, name := use.Step.Func().ShortName(), state.Name
	return report.Finding{
		Check: check.HandlerNotSynced, At: at, Formerly: formerly, Cause: added, Use: use.Step, Path: use.Path, Subject: name, Harm: damage,
		Repair: func(*world.Step) repair.Repair { return repairPartial(state, use) },
		Message: report.Fit(check.HandlerNotSynced,
			fmt.Sprintf("%s reads %s before the %s of %s has filled it, and can %s; %s",
				reader, name, builder, caches.Title(state.Cache.Informer), damage.Does, remedy),
			fmt.Sprintf("%s reads %s before the %s has filled it, and can %s; %s", reader, name, builder, damage.Does, remedy),
			fmt.Sprintf("%s reads %s too early, and can %s; %s", reader, name, damage.Does, remedy)),
		Trace: slices.Concat(
			[]report.Note{report.At(added, "adds the handler"), report.At(state.Write, "the %s builds %s", builder, name)},
			report.Route(use.Path.Steps()),
			[]report.Note{report.At(use.Step, "reads %s, which may be incomplete", name), report.At(damage.At, "can then %s", damage.Does)},
		),
	}
}

// derivedThings gives the map the state that this check finds used too early.
func derivedThings(findings []report.Finding) (things []report.Thing) {
	for _, f := range findings {
		if f.Check != check.HandlerNotSynced || f.Harm.Level == harm.None {
			continue
		}
		i := slices.IndexFunc(things, func(t report.Thing) bool { return t.Name == f.Subject })
		if i < 0 {
			i, things = len(things), append(things, report.Thing{Kind: check.Cache, Name: f.Subject, Subject: f.Subject, Made: f.Cause})
		}
		why := order.Because(order.Early, "nothing on this path waits until the first list has been worked off")
		things[i].Uses = append(things[i].Uses, order.Use{Path: f.Path, Judgement: why})
	}
	return things
}
