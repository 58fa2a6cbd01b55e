package informersync

import (
	"fmt"
	"slices"

	"github.com/startuplint/startuplint/internal/check"
	"github.com/startuplint/startuplint/internal/ir"
	"github.com/startuplint/startuplint/internal/replay"
)

// handlerNotSynced reports state that an event handler builds and that is used once the informer has synced. The
// handler may still be behind then; only its registration's HasSynced tells.
func handlerNotSynced(c *cache) []replay.Finding {
	if len(c.waits) == 0 {
		return nil
	}
	var findings []replay.Finding
	for _, handler := range c.Handlers {
		// Before client-go v0.27 there is no registration to wait for.
		if handler.Escaped || !handler.Added.Op().Has(ir.Tuple) || handler.Steps.Any(replay.Is(replay.TestSync, replay.WaitSync)) {
			continue
		}
		write, use := c.stateUsedEarly(handler)
		if use == nil {
			continue
		}
		informer := title(c.Informer)
		if len(handler.Added.Siblings().Of(replay.AddHandler)) > 1 {
			informer = "an informer" // one of several in a table
		}
		findings = append(findings, replay.Finding{
			Check: check.HandlerNotSynced, At: append(replay.Steps{handler.Added}, use.Upward()...), Cause: handler.Added,
			Subject: write.Object.String(),
			Message: fmt.Sprintf("%s can use %s before the event handler has filled it, because the HasSynced of %s says nothing of "+
				"its handlers; wait for the HasSynced of the registration that AddEventHandler returns",
				replay.ShortName(use.Step.Func()), write.Object, informer),
			Trace: slices.Concat([]replay.Note{
				handler.Added.Note("adds the handler, and nothing waits for its registration"),
				write.Note("the handler builds %s", write.Object.String()),
				c.waits[0].Note("waits for the informer only"),
			}, replay.Route(use.Steps()), []replay.Note{use.Step.Note("reads %s, which may be incomplete", write.Object.String())}),
		})
	}
	return findings
}

func (c *cache) stateUsedEarly(handler *replay.Handler) (*replay.Step, *replay.Path) {
	steps := stepsOf(handler)
	// What the handler enqueues or signals comes after its own write.
	var handovers replay.Steps
	for _, queue := range queuesOf(handler) {
		if queue != nil {
			handovers = append(handovers, queue.Steps.Of(replay.Dequeue, replay.Await)...)
		}
	}
	synced, handedOver := c.world.After(c.waits).Relay(), c.world.After(handovers)
	inHandler := map[*replay.Frame]bool{}
	for _, step := range steps {
		inHandler[step.Frame] = true
	}
	seen := map[*replay.Object]bool{}
	firstList := handler.Steps.Of(replay.Launch, replay.Offer).Where(func(run *replay.Step) bool { return !run.Later })
	for _, write := range stepsBelow(firstList).Of(replay.Write) {
		state := write.Object
		// What the handler itself allocates belongs to one event's object, and nobody sees it before that event.
		if made := state.Outermost().Made; made != nil && inHandler[made.Frame] {
			continue
		}
		if seen[state] || !write.Accumulates() || write.Stored() == ir.IsZero {
			continue
		}
		seen[state] = true
		reads := state.Steps.Of(replay.Read).Where(func(read *replay.Step) bool {
			return !inHandler[read.Frame] && c.world.IsUsed(read)
		})
		// A reader does not depend on the handler if its goroutine adds to the state, or something has filled it already.
		fills := state.Steps.Of(replay.Write).Where(func(w *replay.Step) bool { return w.Stored() != ir.IsZero && w.Accumulates() })
		fillers, filled := replay.Above(fills, replay.IsCall), c.world.AfterCalling(fills)
		if canFollow(filled, handler.Added) {
			continue
		}
		reads = reads.Where(func(read *replay.Step) bool { return !fillers[read.Frame] })
		for _, use := range handedOver.Paths(reads) {
			if use.Covered || use.Has(filled.Covers) || handlerOf(use) != nil || use.Has(isScrape) || use.Has(atShutdown) ||
				isWorkerLookup(use) || watchesProgress(use) || c.requeues(use) ||
				use.Local().Any(func(s *replay.Step) bool { return fillers[s.Frame] }) {
				continue
			}
			if use.Has(synced.Covers) || use.Scope.Constructor != nil && synced.Passes(use.Scope.Constructor) {
				return write, use
			}
		}
	}
	return nil, nil
}

// isWorkerLookup reports whether a queue's worker looks up one key. A missing entry is then an event yet to come.
func isWorkerLookup(use *replay.Path) bool { return queueOf(use) != nil && use.Step.LooksUp() }

// atShutdown reports whether the step comes only after a bare wait for a channel that the program does not own.
func atShutdown(step *replay.Step) bool {
	return !step.Outside() && step.Frame.Of(replay.Await).Any(func(wait *replay.Step) bool {
		return wait.Object == nil && !wait.InLoop() && !wait.Op().Has(ir.Selected) && step.Func().Dominates(wait.Ref, step.Ref)
	})
}

// watchesProgress reports whether the reader expects the state to grow: it polls, or looks at a counter again and again.
func watchesProgress(use *replay.Path) bool {
	counter := use.Step.Op().Class == ir.Number
	return use.Has(func(s *replay.Step) bool {
		return s.Via == replay.Condition || counter && (s.Via == replay.Repeated || s.InLoop())
	})
}

func isScrape(step *replay.Step) bool { return step.Via == replay.Scrape }
