package caches

import (
	"slices"

	"github.com/startuplint/startuplint/internal/ir"
	"github.com/startuplint/startuplint/internal/known"
	"github.com/startuplint/startuplint/internal/order"
	"github.com/startuplint/startuplint/internal/world"
)

// A PrematureWait is a factory's wait that can run before its Start. It covers only started informers, and so none.
type PrematureWait struct{ Wait, Start *world.Path }

// PrematureWaits lists such waits of a factory.
func PrematureWaits(w *order.Graph, factory *world.Factory) (premature []PrematureWait) {
	waits, starts := factory.Steps.Of(world.WaitSync), factory.Steps.Of(world.Start)
	if factory.Managed || factory.Lost || factory.Gap != nil || len(waits) == 0 || len(starts) == 0 {
		return nil
	}
	startPaths := w.Paths(starts)
	for _, wait := range w.Behind(slices.Concat(starts, ownSyncs(factory))...).Uses(waits) {
		if wait.Verdict != order.Early || wait.Has(recurs) || startsElsewhere(startPaths, wait.Scope) {
			continue
		}
		if wait.Step.Func().Package != w.Package.Path && !isRead(factory) {
			continue
		}
		i := slices.IndexFunc(startPaths, func(start *world.Path) bool { return start.Scope == wait.Scope && !order.Exclusive(wait.Path, start) })
		if i >= 0 && !isNeedless(w, factory, wait.Step) {
			premature = append(premature, PrematureWait{wait.Path, startPaths[i]})
		}
	}
	return premature
}

// ownSyncs lists the tests of the factory's informers. One that succeeds proves that Start has run.
func ownSyncs(factory *world.Factory) (syncs world.Steps) {
	for _, informer := range factory.Informers {
		syncs = append(syncs, informer.Steps.Of(world.TestSync, world.WaitSync)...)
	}
	return syncs
}

// startsElsewhere reports whether there is a start that the scope does not lead to.
func startsElsewhere(starts []*world.Path, scope *world.Frame) bool {
	return slices.ContainsFunc(starts, func(start *world.Path) bool {
		return !slices.ContainsFunc(starts, func(p *world.Path) bool { return p.Step == start.Step && p.Scope == scope })
	})
}

func isRead(factory *world.Factory) bool {
	return slices.ContainsFunc(factory.Informers, func(i *world.Informer) bool { return i.Steps.Any(world.Is(world.Get, world.List)) })
}

// isNeedless reports whether all that follows a wait reads only the objects that their informers' handlers enqueue.
func isNeedless(w *order.Graph, factory *world.Factory, wait *world.Step) bool {
	after, found := w.After(world.Steps{wait}), false
	for _, informer := range factory.Informers {
		c := Gather(w, informer)
		for _, read := range after.Paths(c.Reads) {
			if read.Covered && (read.Step.Kind != world.Get || !c.Feeds(QueueOf(read))) {
				return false
			}
			found = found || read.Covered
		}
	}
	return found
}

// ListsNothing reports whether a wait's list of functions is empty in every program.
func ListsNothing(w *order.Graph, wait *world.Step) bool {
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

// ReadAfter returns the informers that can be read after a step.
func ReadAfter(w *order.Graph, step *world.Step) (informers []*world.Informer) {
	for _, read := range w.After(world.Steps{step}).Paths(slices.Concat(w.Steps(world.Get), w.Steps(world.List))) {
		if read.Covered && !slices.Contains(informers, read.Step.Informer) {
			informers = append(informers, read.Step.Informer)
		}
	}
	return informers
}
