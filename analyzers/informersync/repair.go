package informersync

import (
	"slices"

	"github.com/startuplint/startuplint/internal/caches"
	"github.com/startuplint/startuplint/internal/check"
	"github.com/startuplint/startuplint/internal/repair"
	"github.com/startuplint/startuplint/internal/world"
)

// repairRead makes an early read wait. The finding stands at the given step, which is a call that leads to the cause if
// that lies in another package.
func repairRead(c *caches.Cache, read use, at *world.Step) repair.Repair {
	if hidesEmptyCache(c) || read.cause.Remedy == caches.WaitAfterRequest {
		return nil
	}
	var broad repair.FirstOf
	narrow := repairCause(c, read, at)
	if start := c.StartBefore(read.Path); start != nil && caches.HandlerOf(read.Path) == nil {
		narrow = append(narrow, repairStart(c, start)...)
		if c.CanAwaitFactory(start) {
			broad = repair.FirstOf{repair.WaitForFactory{Start: start.Position()}}
		}
	}
	return repair.Graded{Narrow: narrow, Broad: broad}
}

// repairCause lists the edits at the finding's own line, best first.
func repairCause(c *caches.Cache, read use, at *world.Step) (ways repair.FirstOf) {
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
			ways = repair.FirstOf{repair.MoveWait{Wait: wait.Position(), Past: at.Position()}}
		}
	case caches.DelayHandler:
		ways = delayHandler(c, caches.HandlerOf(read.Path))
	case caches.StartFirst:
		ways = moveBehindWait(c, read.Fork)
		if start := c.MovableStart(at); start != nil && caches.MayBlock(c.Graph, at) {
			ways = append(ways, repair.AllOf{repair.MoveStart{Start: start.Position(), Past: at.Position()}, waitBefore(c, informer, at)})
		}
	}
	if holdsBack(at, read) && len(c.Starts) > 0 && c.CanAwait(at) && caches.MayBlock(c.Graph, at) {
		ways = append(ways, waitBefore(c, informer, at))
	}
	return ways
}

func delayHandler(c *caches.Cache, handler *world.Handler) repair.FirstOf {
	wait := c.WaitForHandler(handler)
	if wait == nil {
		return nil
	}
	return repair.FirstOf{repair.MoveHandler{
		Added: handler.Added.Position(), Wait: wait.Position(),
		Informer: informerOf(handler.Informer), IsOnlyRequest: caches.IsOnlyRequest(c.Graph, handler),
	}}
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
	return repair.InsertWait{Before: at.Position(), After: positionOf(c.LastStartBefore(at)), For: synced, Starts: positionsOf(c.Starts)}
}

func waitAfter(c *caches.Cache, synced repair.Synced, at *world.Step) repair.Repair {
	return repair.InsertWait{After: at.Position(), For: synced, Starts: positionsOf(c.Starts)}
}

func informerOf(informer *world.Informer) repair.Informer {
	// A call that can act on informers for several resources has no expression for this one.
	isAlike := func(other *world.Informer) bool {
		return other == informer || other.Name == informer.Name && other.Name != ""
	}
	alone := func(step *world.Step) bool {
		return !step.Siblings().Of(step.Kind).Any(func(other *world.Step) bool {
			if other.Factory != nil {
				return !slices.ContainsFunc(other.Factory.Informers, isAlike)
			}
			return other.Informer != nil && !isAlike(other.Informer)
		})
	}
	named := repair.Informer{Calls: positionsOf(informer.Steps.Of(world.Create, world.Register, world.Start, world.AddHandler).Where(alone))}
	if !informer.Dynamic && !informer.Vague {
		named.Resource = informer.Resource
	}
	if informer.Factory != nil {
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

func positionOf(step *world.Step) (at check.Position) {
	if step != nil {
		at = step.Position()
	}
	return at
}

func positionsOf(steps world.Steps) (positions []check.Position) {
	for _, step := range steps {
		if !slices.Contains(positions, step.Position()) {
			positions = append(positions, step.Position())
		}
	}
	return positions
}
