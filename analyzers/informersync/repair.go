package informersync

import (
	"slices"

	"github.com/startuplint/startuplint/internal/caches"
	"github.com/startuplint/startuplint/internal/check"
	"github.com/startuplint/startuplint/internal/repair"
	"github.com/startuplint/startuplint/internal/world"
)

// repairRead lists the ways to make an early read wait, best first. The finding stands at the given step, which is a
// call that leads to the cause if that lies in another package.
func repairRead(c *caches.Cache, read use, at *world.Step) (ways repair.FirstOf) {
	if hidesEmptyCache(c) {
		return nil
	}
	cause, informer := read.cause, informerOf(c.Informer)
	switch cause.Remedy {
	case caches.ExtendWait:
		if c.CanAwait(cause.Step) && !caches.IsTimeoutIgnored(cause.Step) {
			ways = repair.FirstOf{
				repair.ExtendWait{Wait: cause.Position(), For: informer},
				repair.ExtendList{For: informer, Listing: listedBy(cause.Step)},
			}
		}
	case caches.MoveWait:
		if wait := c.MovableWait(at); wait != nil {
			ways = repair.FirstOf{repair.MoveWait{Wait: wait.Position(), Above: at.Position()}}
		}
	case caches.StartFirst:
		if start := c.MovableStart(at); start != nil && caches.MayBlock(c.Graph, at) {
			ways = repair.FirstOf{repair.AllOf{
				repair.MoveStart{Start: start.Position(), Past: at.Position()}, waitBefore(c, informer, at),
			}}
		}
	case caches.WaitAfterStart:
		if caches.MayBlock(c.Graph, at) && c.IsRequestedBy(at) && at.Op() == cause.Op() && c.ReadFollows(at, read.Path) {
			return repair.FirstOf{waitAfter(c, informer, at)}
		}
		return nil
	}
	if holdsBack(at, read) && len(c.Starts) > 0 && c.CanAwait(at) && caches.MayBlock(c.Graph, at) {
		ways = append(ways, waitBefore(c, informer, at))
	}
	return ways
}

// holdsBack reports whether a wait ahead of a step would come before the read.
func holdsBack(at *world.Step, read use) bool {
	if handler := caches.HandlerOf(read.Path); handler != nil {
		return at == handler.Added || at == read.cause.Step
	}
	return at == read.cause.Step || slices.Contains(read.Path.Steps(), at)
}

// hidesEmptyCache reports whether a wait would only trade the finding for one of empty-cache.
func hidesEmptyCache(c *caches.Cache) bool {
	return len(c.Guesses()) > 0 && (c.Pinned || c.OwnCreation() != nil)
}

func waitBefore(c *caches.Cache, synced repair.Synced, at *world.Step) repair.Repair {
	wait := repair.InsertWait{Before: at.Position(), For: synced, Starts: positionsOf(c.Starts)}
	if start := c.LastStartBefore(at); start != nil {
		wait.After = start.Position()
	}
	return wait
}

func waitAfter(c *caches.Cache, synced repair.Synced, at *world.Step) repair.Repair {
	return repair.InsertWait{After: at.Position(), For: synced, Starts: positionsOf(c.Starts)}
}

func informerOf(informer *world.Informer) repair.Informer {
	// A call that acts on several informers has no expression for this one.
	alone := func(step *world.Step) bool {
		return !step.Siblings().Any(func(other *world.Step) bool {
			return other.Kind == step.Kind && (other.Informer != step.Informer || other.Factory != step.Factory)
		})
	}
	named := repair.Informer{Calls: positionsOf(informer.Steps.Of(world.Create, world.Register, world.Start, world.AddHandler).Where(alone))}
	if informer.Factory != nil && !informer.Dynamic && !informer.Vague {
		named.Resource = informer.Resource
		named.FactoryCalls = positionsOf(informer.Factory.Steps.Of(world.Create, world.Start, world.WaitSync).Where(alone))
	}
	return named
}

func listedBy(wait *world.Step) (listed []repair.Informer) {
	for _, test := range wait.Siblings() {
		if test.Informer != nil {
			listed = append(listed, informerOf(test.Informer))
		}
	}
	return listed
}

func positionsOf(steps world.Steps) (positions []check.Position) {
	for _, step := range steps {
		if !slices.Contains(positions, step.Position()) {
			positions = append(positions, step.Position())
		}
	}
	return positions
}
