package informersync

import (
	"slices"
	"strings"

	"github.com/startuplint/startuplint/internal/caches"
	"github.com/startuplint/startuplint/internal/check"
	"github.com/startuplint/startuplint/internal/managers"
	"github.com/startuplint/startuplint/internal/order"
	"github.com/startuplint/startuplint/internal/report"
	"github.com/startuplint/startuplint/internal/world"
)

// perManager lists the checks of one controller-runtime manager, cluster or cache.
var perManager = []func(*managers.Manager) []report.Finding{
	managerNotStarted, endlessWait, cacheNeverStarted, hollowWait, unfilledTable,
}

// managerChecks runs the checks of controller-runtime and of indexes, and maps the caches that managers hold.
func managerChecks(w *order.Graph, all []*judged) (result report.Result) {
	for _, m := range managers.Gather(w) {
		if len(m.Steps) == 0 || w.Spent(m.Steps[0]) {
			continue
		}
		for _, find := range perManager {
			result.Findings = append(result.Findings, find(m)...)
		}
		result.Things = append(result.Things, cachesOf(m, all)...)
	}
	result.Findings = slices.Concat(result.Findings, missingIndex(w), abandonedWait(w))
	return result
}

// cachesOf gives the map one thing for each kind that is read through a manager, or from the store of its informer.
func cachesOf(m *managers.Manager, all []*judged) (things []report.Thing) {
	uses := map[*world.Informer][]order.Use{}
	for _, c := range all {
		if c.Factory == m.Factory {
			uses[c.Informer] = c.thing().Uses
		}
	}
	for _, use := range m.Uses() {
		uses[use.Step.Informer] = append(uses[use.Step.Informer], use.Use)
	}
	for _, informer := range m.Informers {
		if len(uses[informer]) > 0 {
			things = append(things, report.Thing{
				Kind: check.Cache, Name: strings.TrimPrefix(caches.Title(informer), "the "), Subject: informer.Name,
				Made: informer.Steps[0], Starts: m.Starts, Waits: m.Waits, Uses: uses[informer], Gap: m.Gap,
			})
		}
	}
	return things
}
