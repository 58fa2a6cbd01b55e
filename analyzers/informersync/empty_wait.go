package informersync

import (
	"fmt"
	"slices"

	"github.com/startuplint/startuplint/internal/check"
	"github.com/startuplint/startuplint/internal/ir"
	"github.com/startuplint/startuplint/internal/known"
	"github.com/startuplint/startuplint/internal/replay"
)

// emptyWait reports a wait that has nothing to wait for, and so returns at once.
func emptyWait(w *replay.World, explained map[*replay.Informer]bool) []replay.Finding {
	var findings []replay.Finding
	for _, factory := range w.Factories {
		found := waitsBeforeStart(w, factory)
		findings = append(findings, found...)
		for _, informer := range factory.Informers {
			explained[informer] = explained[informer] || len(found) > 0
		}
	}
	for _, wait := range w.Steps(replay.WaitSync).Where(func(s *replay.Step) bool { return listsNothing(w, s) }) {
		findings = append(findings, replay.Finding{
			Check: check.EmptyWait, At: replay.Steps{wait}, Cause: wait,
			Message: fmt.Sprintf("%s waits for an empty list of functions, which succeeds at once; pass the HasSynced of each "+
				"informer that it reads", replay.ShortName(wait.Func())),
			Trace: []replay.Note{wait.Note("the list is always empty")},
		})
		for _, read := range w.After(replay.Steps{wait}).Paths(slices.Concat(w.Steps(replay.Get), w.Steps(replay.List))) {
			explained[read.Step.Informer] = explained[read.Step.Informer] || read.Covered
		}
	}
	return findings
}

// waitsBeforeStart finds a factory's waits that can run before its Start. They cover only started informers.
func waitsBeforeStart(w *replay.World, factory *replay.Factory) []replay.Finding {
	waits, starts := factory.Steps.Of(replay.WaitSync), factory.Steps.Of(replay.Start)
	if factory.Managed || factory.Lost || len(waits) == 0 || len(starts) == 0 {
		return nil
	}
	startPaths := w.Paths(starts)
	var findings []replay.Finding
	for _, wait := range replay.Uncovered(w.After(starts).Relay().Paths(waits)) {
		if slices.ContainsFunc(startPaths, func(start *replay.Path) bool {
			return start.Scope != wait.Scope && !sameStep(startPaths, start, wait.Scope)
		}) ||
			wait.Step.Func().Package != w.Package.Path && !isRead(factory) ||
			wait.Has(recurs) || waitedAlready(w, factory, wait) || isNeedless(w, factory, wait.Step) {
			continue
		}
		i := slices.IndexFunc(startPaths, func(start *replay.Path) bool { return start.Scope == wait.Scope && !replay.Exclusive(wait, start) })
		if i < 0 {
			continue
		}
		start := startPaths[i]
		when, remedy := "before", "call Start first"
		if start.Goroutine() != wait.Goroutine() {
			when, remedy = "while another goroutine has yet to call", "call Start, which does not block, on this goroutine first"
		}
		findings = append(findings, replay.Finding{
			Check: check.EmptyWait, At: wait.Upward(), Cause: wait.Step,
			Message: fmt.Sprintf("%s can wait for the factory %s Start, and then waits for nothing; %s",
				replay.ShortName(wait.Step.Func()), when, remedy),
			Trace: slices.Concat(replay.Route(start.Steps()), []replay.Note{start.Step.Note("starts the informers")},
				replay.Route(wait.Steps()), []replay.Note{wait.Step.Note("covers only started informers, so it can return at once")}),
		})
	}
	return findings
}

func isRead(factory *replay.Factory) bool {
	return slices.ContainsFunc(factory.Informers, func(i *replay.Informer) bool { return i.Steps.Any(replay.Is(replay.Get, replay.List)) })
}

// sameStep reports whether a scope reaches the path's step too.
func sameStep(paths []*replay.Path, path *replay.Path, scope *replay.Frame) bool {
	return slices.ContainsFunc(paths, func(p *replay.Path) bool { return p.Step == path.Step && p.Scope == scope })
}

// waitedAlready reports whether one of the factory's informers is known to have synced, which proves that Start has run.
func waitedAlready(w *replay.World, factory *replay.Factory, wait *replay.Path) bool {
	var syncs replay.Steps
	for _, informer := range factory.Informers {
		syncs = append(syncs, informer.Steps.Of(replay.TestSync, replay.WaitSync)...)
	}
	return len(replay.Uncovered(w.After(syncs).Paths(replay.Steps{wait.Step}))) == 0
}

// isNeedless reports whether all that follows a wait reads only the objects that their informers' handlers enqueue.
func isNeedless(w *replay.World, factory *replay.Factory, wait *replay.Step) bool {
	after, found := w.After(replay.Steps{wait}), false
	for _, informer := range factory.Informers {
		c := newCache(w, informer)
		for _, read := range after.Paths(c.reads) {
			if read.Covered && (read.Step.Kind != replay.Get || !c.feeds(queueOf(read))) {
				return false
			}
			found = found || read.Covered
		}
	}
	return found
}

// listsNothing reports whether a wait's list of functions is empty in every program.
func listsNothing(w *replay.World, wait *replay.Step) bool {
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
