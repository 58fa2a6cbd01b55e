package informersync

import (
	"slices"

	"github.com/startuplint/startuplint/internal/ir"
	"github.com/startuplint/startuplint/internal/replay"
)

// A cache is one informer with all that the program does to it.
type cache struct {
	*replay.Informer
	world         *replay.World
	reads, starts replay.Steps
	// handlers includes those of the informers that this one may be.
	handlers []*replay.Handler
	// syncs are the tests of and waits for HasSynced, and waits are those among them whose answer is heeded.
	syncs, waits replay.Steps
	// presence holds the waits whose condition is that an object is in the cache.
	presence replay.Steps
	// fed caches fedQueues.
	fed map[*replay.Object]bool
}

func newCache(w *replay.World, informer *replay.Informer) *cache {
	c := &cache{Informer: informer, world: w, reads: informer.Steps.Of(replay.Get, replay.List)}
	aliases := []*replay.Informer{informer}
	if factory := informer.Factory; factory != nil {
		aliases = slices.DeleteFunc(slices.Clone(factory.Informers), func(other *replay.Informer) bool { return !informer.MayBe(other) })
		c.starts = factory.Steps.Of(replay.Start)
		c.syncs = factory.Steps.Of(replay.WaitSync).Where(c.mayInclude)
		// A manager runs its tasks behind a wait of its own.
		c.waits = factory.Steps.Of(replay.Call)
	}
	for _, alias := range aliases {
		c.handlers = append(c.handlers, alias.Handlers...)
		c.starts = append(c.starts, alias.Steps.Of(replay.Start)...)
		c.syncs = append(c.syncs, alias.Steps.Of(replay.TestSync, replay.WaitSync)...)
	}
	if informer.Given {
		c.starts = c.firstStarts()
	}
	for _, sync := range c.syncs {
		c.waits = append(c.waits, heeded(w, sync)...)
	}
	for _, read := range c.reads {
		c.presence = append(c.presence, awaited(w, read)...)
	}
	return c
}

// firstStarts leaves out each Start that can come after a wait for the informer. Its owner must have started it by then.
func (c *cache) firstStarts() replay.Steps {
	waits := c.syncs.Where(func(s *replay.Step) bool { return s.Informer != nil && blocks(s) })
	if len(waits) == 0 {
		return c.starts
	}
	synced := c.world.After(waits)
	return c.starts.Where(func(start *replay.Step) bool {
		return !canFollow(synced, start)
	})
}

// mayInclude reports whether the informer can have been requested by the time of a factory's wait.
func (c *cache) mayInclude(wait *replay.Step) bool {
	requests := c.Steps.Of(replay.Register)
	if len(requests) == 0 || c.Given || c.Factory.Escaped || c.hasAlias() {
		return true
	}
	early := func(p *replay.Path) bool { return !p.Covered }
	return slices.ContainsFunc(c.world.After(replay.Steps{wait}).Paths(requests), early) ||
		canFollow(c.world.AfterLaunching(requests), wait)
}

// canFollow reports whether some path to one of the steps passes a barrier of the order first.
func canFollow(order *replay.Order, steps ...*replay.Step) bool {
	return slices.ContainsFunc(order.Paths(steps), func(p *replay.Path) bool { return p.Covered })
}

func (c *cache) hasAlias() bool {
	return c.Factory != nil && slices.ContainsFunc(c.Factory.Informers, func(other *replay.Informer) bool {
		return other != c.Informer && c.MayBe(other) && len(other.Steps) > 0
	})
}

// escaped reports whether unseen code can start the informer or wait for it.
func (c *cache) escaped() bool { return c.Escaped || c.Factory != nil && c.Factory.Escaped }

// exposed reports whether the package's callers can start the informer or wait for it.
func (c *cache) exposed() bool { return c.Given || c.Exposed || c.Factory != nil && c.Factory.Exposed }

// origin returns the step that best identifies the informer: its first request, or its creation.
func (c *cache) origin() *replay.Step {
	if step := c.Steps.Of(replay.Register, replay.Create).First(); step != nil {
		return step
	}
	return c.Steps.First()
}

// start returns the Start that runs the informer: the first one that can follow a request for it. It may be nil.
func (c *cache) start() *replay.Step {
	if len(c.starts) > 1 {
		requested := c.world.AfterLaunching(c.Steps.Of(replay.Register, replay.Create))
		for _, start := range c.starts {
			if canFollow(requested, start) {
				return start
			}
		}
	}
	return c.starts.First()
}

// title names the informer in a message.
func title(informer *replay.Informer) string {
	switch {
	case informer.Gate:
		return "the gate"
	case informer.Name == "":
		return "the informer"
	}
	return "the " + informer.Name + " informer"
}

// blocks reports whether the step's operation is a wait or a poll.
func blocks(step *replay.Step) bool {
	return step.Siblings().Any(replay.Is(replay.WaitSync, replay.Poll))
}

// heeded returns the steps at which the program acts on a test of HasSynced. A test that is only logged has none.
func heeded(w *replay.World, sync *replay.Step) replay.Steps {
	var steps replay.Steps
	w.Follow(sync, replay.Failure(sync), func(c *replay.Consequence) bool {
		if !blocks(c.Step) && !c.Step.Outside() {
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

func hidesResult(caller *replay.Step) bool {
	return caller.Kind != replay.Call || caller.Via != replay.Direct
}

// miss returns the verdict that a read found nothing.
func miss(read *replay.Step) replay.Verdict {
	switch {
	case read.Kind == replay.List:
		return replay.Verdict{Truth: ir.IsZero}
	case read.Op().Number == 3:
		// A store returns the item, whether it exists, and an error.
		return replay.Verdict{Result: 1, Truth: ir.IsZero}
	}
	return replay.Failure(read)
}

// awaited returns the polls that go on for as long as a read finds nothing.
func awaited(w *replay.World, read *replay.Step) replay.Steps {
	var polls replay.Steps
	w.FollowFailure(read, miss(read), func(c *replay.Consequence) bool {
		if c.Step.Via == replay.Condition || c.Outcome != nil && c.Step.AwaitsChange(c.Outcome) {
			polls = append(polls, c.Step)
			return false
		}
		return true
	})
	return polls
}
