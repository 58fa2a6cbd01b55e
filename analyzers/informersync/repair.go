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
	case caches.DelayHandler:
		ways = moveBehindWait(c, cause.Step)
	case caches.StartFirst:
		ways = moveBehindWait(c, read.Fork)
		if start := c.MovableStart(at); start != nil && caches.MayBlock(c.Graph, at) {
			ways = append(ways, repair.AllOf{repair.MoveStart{Start: start.Position(), Past: at.Position()}, waitBefore(c, informer, at)})
		}
	}
	if holdsBack(at, read) && len(c.Starts) > 0 && c.CanAwait(at) && caches.MayBlock(c.Graph, at) {
		ways = append(ways, waitBefore(c, informer, at))
	}
	if start := c.StartBefore(read.Path); start != nil && caches.HandlerOf(read.Path) == nil {
		ways = append(ways, repairStart(c, start)...)
	}
	return ways
}

func moveBehindWait(c *caches.Cache, step *world.Step) repair.FirstOf {
	if wait := c.WaitToPass(step); wait != nil {
		return repair.FirstOf{repair.MoveBehindWait{Step: step.Position(), Wait: wait.Position()}}
	}
	return nil
}

// repairStart puts a wait right after a start.
func repairStart(c *caches.Cache, start *world.Step) repair.FirstOf {
	if !c.CanAwaitAfter(start) {
		return nil
	}
	return repair.FirstOf{waitAfter(c, informerOf(c.Informer), start)}
}

// holdsBack reports whether a wait ahead of a step would come before the read.
func holdsBack(at *world.Step, read use) bool {
	if at == read.cause.Step {
		return read.cause.Remedy != caches.WaitAfterStart
	}
	return caches.HandlerOf(read.Path) == nil && slices.Contains(read.Path.Steps(), at)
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
