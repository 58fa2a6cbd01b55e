package informersync

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/startuplint/startuplint/internal/check"
	"github.com/startuplint/startuplint/internal/harm"
	"github.com/startuplint/startuplint/internal/managers"
	"github.com/startuplint/startuplint/internal/order"
	"github.com/startuplint/startuplint/internal/report"
	"github.com/startuplint/startuplint/internal/world"
)

// managerNotStarted reports the reads through a manager's cache that can come before it has started, and so fail.
func managerNotStarted(m *managers.Manager) (findings []report.Finding) {
	early := slices.DeleteFunc(slices.Clone(m.Uses()), func(use managers.Use) bool {
		return use.Verdict != order.Early || use.Timing == managers.Never
	})
	for _, read := range early {
		describe := func(kinds []string) string { return notStartedMessage(m, read, kinds) }
		findings = append(findings, report.Finding{
			Check: check.ManagerNotStarted, At: editFor(m, read, early), Cause: read.Step, Path: read.Path, Formerly: read.Upward(),
			Harm: harmOfUnstarted(read), Subject: read.Step.Informer.Name,
			Message: describe([]string{read.Step.Informer.Name}), Several: describe,
			Trace: append(report.Route(read.Path.Steps()),
				report.At(read.Step, "fails while the cache is not started"), report.At(read.Start, "the %s starts here", m.Title)),
		})
	}
	return findings
}

func harmOfUnstarted(read managers.Use) harm.Harm {
	end := harm.OfFailure(read.Path)
	switch {
	case end.Level == harm.None:
	case read.Timing == managers.Ahead && end.Level == harm.Heals:
		return harm.Harm{Level: harm.Lasts, Does: "fail on every start", At: read.Step}
	case read.Timing > managers.Beside, read.Timing == managers.Beside && managers.IsDelayed(read.Path):
		return end.AtMost(harm.Heals)
	}
	return end
}

// editFor lists the lines to edit for one of a manager's early reads, best first.
func editFor(m *managers.Manager, read managers.Use, early []managers.Use) world.Steps {
	switch read.Timing {
	case managers.Served:
		return world.Steps{slices.Concat(m.TasksFor(world.ReadyCheck), m.TasksFor(read.Task.Job))[0].Added, read.Start}
	case managers.Unawaited:
		return world.Steps{read.Task.Added}
	case managers.Beside:
		if read.Fork.Kind == world.Launch {
			return read.UpwardFrom(read.Fork)
		}
	}
	// The last call that all the reads below one fork have in common is the one to move, or to give another client.
	steps := read.Path.Steps()
	fork := slices.Index(steps, read.Fork)
	shared := len(steps)
	for _, other := range early {
		if theirs := other.Path.Steps(); other.Fork == read.Fork {
			for i := fork; i < min(shared, len(theirs)); i++ {
				if theirs[i].Position() != steps[i].Position() {
					shared = max(i, fork+1)
				}
			}
		}
	}
	return read.UpwardFrom(steps[shared-1])
}

func notStartedMessage(m *managers.Manager, read managers.Use, kinds []string) string {
	verb, when, edit := "can read", "the "+m.Title+" starts", "call the cache's WaitForCacheSync first, or make this a Runnable"
	switch {
	case read.Timing == managers.Served:
		edit = "add a ready check that calls WaitForCacheSync"
	case read.Timing == managers.Unawaited:
		when, edit = "it starts", "give this runnable a GetCache method, so that the manager waits for it"
	case m.IsCache():
		when, edit = "it starts", "start it and call its WaitForCacheSync first"
	case read.Timing == managers.Ahead:
		verb, edit = "reads", "read through GetAPIReader, or move this into a Runnable"
	}
	what := "the " + cmp.Or(report.List(kinds), m.Title+"'s") + " cache"
	if len(kinds) > 1 {
		what += "s"
	}
	word := func(what string) string {
		return fmt.Sprintf("%s %s %s before %s, which fails; %s", read.Step.Func().ShortName(), verb, what, when, edit)
	}
	return report.Fit(check.ManagerNotStarted, word(what), word("the cache"))
}
