package informersync

import (
	"fmt"
	"slices"

	"github.com/startuplint/startuplint/internal/caches"
	"github.com/startuplint/startuplint/internal/check"
	"github.com/startuplint/startuplint/internal/ir"
	"github.com/startuplint/startuplint/internal/known"
	"github.com/startuplint/startuplint/internal/order"
	"github.com/startuplint/startuplint/internal/report"
	"github.com/startuplint/startuplint/internal/world"
)

// emptyWait reports a wait that has nothing to wait for, and so returns at once.
func emptyWait(w *order.Graph, explained map[*world.Informer]bool) []report.Finding {
	var findings []report.Finding
	for _, factory := range w.Factories {
		found := waitsBeforeStart(w, factory)
		findings = append(findings, found...)
		for _, informer := range factory.Informers {
			explained[informer] = explained[informer] || len(found) > 0
		}
	}
	for _, wait := range w.Steps(world.WaitSync).Where(func(s *world.Step) bool { return listsNothing(w, s) }) {
		findings = append(findings, report.Finding{
			Check: check.EmptyWait, At: world.Steps{wait}, Cause: wait,
			Message: fmt.Sprintf("%s waits for an empty list of functions, which succeeds at once; pass the HasSynced of each "+
				"informer that it reads", wait.Func().ShortName()),
			Trace: []report.Note{report.At(wait, "the list is always empty")},
		})
		for _, read := range w.After(world.Steps{wait}).Paths(slices.Concat(w.Steps(world.Get), w.Steps(world.List))) {
			explained[read.Step.Informer] = explained[read.Step.Informer] || read.Covered
		}
	}
	return findings
}

// waitsBeforeStart finds a factory's waits that can run before its Start. They cover only started informers.
func waitsBeforeStart(w *order.Graph, factory *world.Factory) []report.Finding {
	waits, starts := factory.Steps.Of(world.WaitSync), factory.Steps.Of(world.Start)
	if factory.Managed || factory.Lost || len(waits) == 0 || len(starts) == 0 {
		return nil
	}
	startPaths := w.Paths(starts)
	var findings []report.Finding
	for _, wait := range order.Uncovered(w.After(starts).Relay().Paths(waits)) {
		if slices.ContainsFunc(startPaths, func(start *world.Path) bool {
			return start.Scope != wait.Scope && !sameStep(startPaths, start, wait.Scope)
		}) ||
			wait.Step.Func().Package != w.Package.Path && !isRead(factory) ||
			wait.Has(recurs) || waitedAlready(w, factory, wait) || isNeedless(w, factory, wait.Step) {
			continue
		}
		i := slices.IndexFunc(startPaths, func(start *world.Path) bool { return start.Scope == wait.Scope && !order.Exclusive(wait, start) })
		if i < 0 {
			continue
		}
		start := startPaths[i]
		when, remedy := "before", "call Start first"
		if start.Goroutine() != wait.Goroutine() {
			when, remedy = "while another goroutine has yet to call", "call Start, which does not block, on this goroutine first"
		}
		findings = append(findings, report.Finding{
			Check: check.EmptyWait, At: wait.Upward(), Cause: wait.Step,
			Message: fmt.Sprintf("%s can wait for the factory %s Start, and then waits for nothing; %s",
				wait.Step.Func().ShortName(), when, remedy),
			Trace: slices.Concat(report.Route(start.Steps()), []report.Note{report.At(start.Step, "starts the informers")},
				report.Route(wait.Steps()), []report.Note{report.At(wait.Step, "covers only started informers, so it can return at once")}),
		})
	}
	return findings
}

func isRead(factory *world.Factory) bool {
	return slices.ContainsFunc(factory.Informers, func(i *world.Informer) bool { return i.Steps.Any(world.Is(world.Get, world.List)) })
}

// sameStep reports whether a scope reaches the path's step too.
func sameStep(paths []*world.Path, path *world.Path, scope *world.Frame) bool {
	return slices.ContainsFunc(paths, func(p *world.Path) bool { return p.Step == path.Step && p.Scope == scope })
}

// waitedAlready reports whether one of the factory's informers is known to have synced, which proves that Start has run.
func waitedAlready(w *order.Graph, factory *world.Factory, wait *world.Path) bool {
	var syncs world.Steps
	for _, informer := range factory.Informers {
		syncs = append(syncs, informer.Steps.Of(world.TestSync, world.WaitSync)...)
	}
	return len(order.Uncovered(w.After(syncs).Paths(world.Steps{wait.Step}))) == 0
}

// isNeedless reports whether all that follows a wait reads only the objects that their informers' handlers enqueue.
func isNeedless(w *order.Graph, factory *world.Factory, wait *world.Step) bool {
	after, found := w.After(world.Steps{wait}), false
	for _, informer := range factory.Informers {
		c := newCache(w, informer)
		for _, read := range after.Paths(c.Reads) {
			if read.Covered && (read.Step.Kind != world.Get || !c.Feeds(caches.QueueOf(read))) {
				return false
			}
			found = found || read.Covered
		}
	}
	return found
}

// listsNothing reports whether a wait's list of functions is empty in every program.
func listsNothing(w *order.Graph, wait *world.Step) bool {
	fn, op := wait.Func(), wait.Op()
	if op.Kind != ir.Call || op.Role != known.WaitForSync || len(wait.Siblings()) > 1 {
		return false
	}
	list := op.Args[len(op.Args)-1]
	return list != ir.None && !slices.ContainsFunc(fn.Values(list), func(v ir.Ref) bool {
		if load := &fn.Ops[v]; load.Kind == ir.Load && load.Args[0] != ir.None {
			field := &fn.Ops[load.Args[0]]
			return field.Kind != ir.Field || field.Has(ir.Mutable|ir.Foreign) || len(w.Program.Stores(field.Type, field.Name)) > 0
		}
		return fn.Truth(v) != ir.IsZero && !fn.IsEmptyCollection(v)
	})
}
