package informersync

import (
	"fmt"
	"slices"

	"github.com/startuplint/startuplint/internal/check"
	"github.com/startuplint/startuplint/internal/harm"
	"github.com/startuplint/startuplint/internal/managers"
	"github.com/startuplint/startuplint/internal/order"
	"github.com/startuplint/startuplint/internal/report"
	"github.com/startuplint/startuplint/internal/world"
)

// cacheNeverStarted reports a manager, a cluster or a cache that the program relies on, although nothing starts it.
func cacheNeverStarted(m *managers.Manager) (findings []report.Finding) {
	if len(m.Starts) > 0 || !m.IsOwned() {
		return nil
	}
	remedy := "add it to a manager, or start it"
	if m.IsManager() {
		remedy = "call its Start, or use a client from client.New"
	}
	add := func(use *world.Step, outcome, does string) {
		findings = append(findings, report.Finding{
			Check: check.NeverStarted, At: world.Steps{m.Creation}, Cause: m.Creation, Use: use,
			Harm:    harm.Harm{Level: harm.Lasts, Does: does, At: use},
			Message: fmt.Sprintf("nothing starts this %s, so "+outcome+"; %s", m.Title, use.Func().ShortName(), remedy),
			Trace:   []report.Note{report.At(m.Creation, "made here, and never started"), report.At(use, "relies on it")},
		})
	}
	for _, read := range m.Uses() {
		if read.Verdict == order.Early {
			add(read.Step, "each read in %s fails", "fail for good")
		}
	}
	for _, wait := range m.Waits {
		add(wait, "the wait in %s never succeeds", "hang")
	}
	for _, source := range m.TasksFor(world.Source) {
		add(source.Added, "the watch that %s sets up never syncs", "hang")
	}
	for _, informer := range m.Informers {
		for _, use := range slices.Concat(informer.Steps.Of(world.AddHandler), informer.Steps.Of(world.Get, world.List)) {
			add(use, "the informer that %s uses stays empty", "miss every object")
		}
	}
	return findings
}
