// Package caches gathers what a program does to each informer: its requests, starts, waits and reads. It may import
// order and what that may.
package caches

import (
	"slices"

	"github.com/startuplint/startuplint/internal/flow"
	"github.com/startuplint/startuplint/internal/ir"
	"github.com/startuplint/startuplint/internal/order"
	"github.com/startuplint/startuplint/internal/world"
)

// A Cache is one informer with all that the program does to it.
type Cache struct {
	*world.Informer
	Graph         *order.Graph
	Reads, Starts world.Steps
	// Handlers includes those of the informers that this one may be.
	Handlers []*world.Handler
	// Syncs are the tests of and waits for HasSynced, and Waits are those among them whose answer is heeded.
	Syncs, Waits world.Steps
	// Presence holds the waits whose condition is that an object is in the cache.
	Presence world.Steps

	// These keep answers that are asked for again and again.
	fed, ownQueues map[*world.Object]bool
	starting       []map[*world.Frame]bool
	running        *order.Readiness
	asked, timely  *order.Readiness
	runsAt         map[*world.Step]bool
	uses           []order.Use
}

// Gather collects what the program does to an informer.
func Gather(w *order.Graph, informer *world.Informer) *Cache {
	c := &Cache{Informer: informer, Graph: w, Reads: informer.Steps.Of(world.Get, world.List)}
	aliases := []*world.Informer{informer}
	if factory := informer.Factory; factory != nil {
		aliases = slices.DeleteFunc(slices.Clone(factory.Informers), func(other *world.Informer) bool { return !informer.MayBe(other) })
		c.Starts = factory.Steps.Of(world.Start)
		c.Syncs = factory.Steps.Of(world.WaitSync).Where(c.mayInclude)
		// A manager runs its tasks behind a wait of its own.
		c.Waits = factory.Steps.Of(world.Call).Where(c.mayInclude)
	}
	for _, alias := range aliases {
		c.Handlers = append(c.Handlers, alias.Handlers...)
		c.Starts = append(c.Starts, alias.Steps.Of(world.Start)...)
		c.Syncs = append(c.Syncs, alias.Steps.Of(world.TestSync, world.WaitSync)...)
	}
	if informer.Given {
		c.Starts = c.firstStarts()
	}
	for _, sync := range c.Syncs {
		c.Waits = append(c.Waits, heeded(sync)...)
	}
	for _, read := range c.Reads {
		c.Presence = append(c.Presence, Awaited(read)...)
	}
	return c
}

// firstStarts leaves out each Start that can come after a wait for the informer. Its owner must have started it by then.
func (c *Cache) firstStarts() world.Steps {
	waits := c.Syncs.Where(func(s *world.Step) bool { return s.Informer != nil && Blocks(s) })
	if len(waits) == 0 {
		return c.Starts
	}
	synced := c.Graph.After(waits)
	return c.Starts.Where(func(start *world.Step) bool {
		return !CanFollow(synced, start)
	})
}

// mayInclude reports whether the informer can have been requested by the time of a factory's wait.
func (c *Cache) mayInclude(wait *world.Step) bool {
	requests := c.Steps.Of(world.Register)
	if len(requests) == 0 || c.Given || c.Factory.Escaped || c.HasAlias() {
		return true
	}
	early := func(p *world.Path) bool { return !p.Covered }
	return slices.ContainsFunc(c.Graph.After(world.Steps{wait}).Paths(requests), early) ||
		CanFollow(c.Graph.AfterLaunching(requests), wait)
}

// CanFollow reports whether some path to one of the steps passes a barrier of the order first.
func CanFollow(after *order.Order, steps ...*world.Step) bool {
	return slices.ContainsFunc(after.Paths(steps), func(p *world.Path) bool { return p.Covered })
}

// HasAlias reports whether the program uses another informer that may be this one at run time.
func (c *Cache) HasAlias() bool {
	return c.Factory != nil && slices.ContainsFunc(c.Factory.Informers, func(other *world.Informer) bool {
		return other != c.Informer && c.MayBe(other) && len(other.Steps) > 0
	})
}

// IsEscaped reports whether unseen code can start the informer or wait for it.
func (c *Cache) IsEscaped() bool { return c.Escaped || c.Factory != nil && c.Factory.Escaped }

// IsExposed reports whether the package's callers can start the informer or wait for it.
func (c *Cache) IsExposed() bool {
	return c.Given || c.Exposed || c.Factory != nil && c.Factory.Exposed
}

// Origin returns the step that best identifies the informer: its first request, or its creation.
func (c *Cache) Origin() *world.Step {
	if step := c.Steps.Of(world.Register, world.Create).First(); step != nil {
		return step
	}
	return c.Steps.First()
}

// Start returns the Start that runs the informer: the first one that can follow a request for it. It may be nil.
func (c *Cache) Start() *world.Step {
	if len(c.Starts) > 1 {
		requested := c.Graph.AfterLaunching(c.Steps.Of(world.Register, world.Create))
		for _, start := range c.Starts {
			if CanFollow(requested, start) {
				return start
			}
		}
	}
	return c.Starts.First()
}

// Title names the informer in a message.
func Title(informer *world.Informer) string {
	switch {
	case informer.Gate:
		return "the gate"
	case informer.Name == "":
		return "the informer"
	}
	return "the " + informer.Name + " informer"
}

// Blocks reports whether the step's operation is a wait or a poll.
func Blocks(step *world.Step) bool {
	return step.Siblings().Any(world.Is(world.WaitSync, world.Poll))
}

// heeded returns the steps at which the program acts on a test of HasSynced. A test that is only logged has none.
func heeded(sync *world.Step) world.Steps {
	var steps world.Steps
	flow.Follow(sync, flow.Failure(sync), func(c *flow.Consequence) bool {
		if !Blocks(c.Step) && !c.Step.Outside() {
			if c.Ignored() {
				return false
			}
			if _, returned := c.Returned(); returned && c.Outcome.OnlyReturned() && !c.Step.Frame.Callers.Any(hidesResult) {
				return true
			}
		}
		steps = append(steps, c.Step)
		return false
	})
	return steps
}

func hidesResult(caller *world.Step) bool {
	return caller.Kind != world.Call || caller.Via != world.Direct
}

// Miss returns the answer that a read found nothing.
func Miss(read *world.Step) flow.Answer {
	switch {
	case read.Kind == world.List:
		return flow.Answer{Truth: ir.IsZero}
	case read.Op().Number == 3:
		// A store returns the item, whether it exists, and an error.
		return flow.Answer{Result: 1, Truth: ir.IsZero}
	}
	return flow.Failure(read)
}

// Awaited returns the polls that go on for as long as a read finds nothing.
func Awaited(read *world.Step) world.Steps {
	var polls world.Steps
	flow.FollowFailure(read, Miss(read), func(c *flow.Consequence) bool {
		if c.Step.Via == world.Condition || c.Outcome != nil && flow.AwaitsChange(c.Step, c.Outcome) {
			polls = append(polls, c.Step)
			return false
		}
		return true
	})
	return polls
}
