package informersync

import (
	"fmt"
	"slices"

	"github.com/startuplint/startuplint/internal/caches"
	"github.com/startuplint/startuplint/internal/check"
	"github.com/startuplint/startuplint/internal/flow"
	"github.com/startuplint/startuplint/internal/ir"
	"github.com/startuplint/startuplint/internal/report"
	"github.com/startuplint/startuplint/internal/world"
)

// handlerNotSynced reports state that an event handler builds and that is used once the informer has synced. The
// handler may still be behind then; only its registration's HasSynced tells.
func handlerNotSynced(c *cache) []report.Finding {
	if len(c.Waits) == 0 {
		return nil
	}
	var findings []report.Finding
	for _, handler := range c.Handlers {
		// Before client-go v0.27 there is no registration to wait for.
		if handler.Escaped || !handler.Added.Op().Has(ir.Tuple) || handler.Steps.Any(world.Is(world.TestSync, world.WaitSync)) {
			continue
		}
		write, use := c.stateUsedEarly(handler)
		if use == nil {
			continue
		}
		informer := caches.Title(c.Informer)
		if len(handler.Added.Siblings().Of(world.AddHandler)) > 1 {
			informer = "an informer" // one of several in a table
		}
		findings = append(findings, report.Finding{
			Check: check.HandlerNotSynced, At: append(world.Steps{handler.Added}, use.Upward()...), Cause: handler.Added,
			Subject: write.Object.String(),
			Message: fmt.Sprintf("%s can use %s before the event handler has filled it, because the HasSynced of %s says nothing of "+
				"its handlers; wait for the HasSynced of the registration that AddEventHandler returns",
				use.Step.Func().ShortName(), write.Object, informer),
			Trace: slices.Concat([]report.Note{
				report.At(handler.Added, "adds the handler, and nothing waits for its registration"),
				report.At(write, "the handler builds %s", write.Object.String()),
				report.At(c.Waits[0], "waits for the informer only"),
			}, report.Route(use.Steps()), []report.Note{report.At(use.Step, "reads %s, which may be incomplete", write.Object.String())}),
		})
	}
	return findings
}

func (c *cache) stateUsedEarly(handler *world.Handler) (*world.Step, *world.Path) {
	steps := caches.StepsOf(handler)
	// What the handler enqueues or signals comes after its own write.
	var handovers world.Steps
	for _, queue := range caches.QueuesOf(handler) {
		if queue != nil {
			handovers = append(handovers, queue.Steps.Of(world.Dequeue, world.Await)...)
		}
	}
	synced, handedOver := c.Graph.After(c.Waits).Relay(), c.Graph.After(handovers)
	inHandler := map[*world.Frame]bool{}
	for _, step := range steps {
		inHandler[step.Frame] = true
	}
	seen := map[*world.Object]bool{}
	firstList := handler.Steps.Of(world.Launch, world.Offer).Where(func(run *world.Step) bool { return !run.Later })
	for _, write := range caches.StepsBelow(firstList).Of(world.Write) {
		state := write.Object
		// What the handler itself allocates belongs to one event's object, and nobody sees it before that event.
		if made := state.Outermost().Made; made != nil && inHandler[made.Frame] {
			continue
		}
		if seen[state] || !write.Accumulates() || write.Stored() == ir.IsZero {
			continue
		}
		seen[state] = true
		reads := state.Steps.Of(world.Read).Where(func(read *world.Step) bool {
			return !inHandler[read.Frame] && flow.IsUsed(read)
		})
		// A reader does not depend on the handler if its goroutine adds to the state, or something has filled it already.
		fills := state.Steps.Of(world.Write).Where(func(w *world.Step) bool { return w.Stored() != ir.IsZero && w.Accumulates() })
		fillers, filled := world.Above(fills, world.IsCall), c.Graph.AfterCalling(fills)
		if caches.CanFollow(filled, handler.Added) {
			continue
		}
		reads = reads.Where(func(read *world.Step) bool { return !fillers[read.Frame] })
		for _, use := range handedOver.Paths(reads) {
			if use.Covered || use.Has(filled.Covers) || caches.HandlerOf(use) != nil || use.Has(isScrape) || use.Has(atShutdown) ||
				isWorkerLookup(use) || watchesProgress(use) || c.requeues(use) ||
				use.Local().Any(func(s *world.Step) bool { return fillers[s.Frame] }) {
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
func isWorkerLookup(use *world.Path) bool { return caches.QueueOf(use) != nil && use.Step.LooksUp() }

// atShutdown reports whether the step comes only after a bare wait for a channel that the program does not own.
func atShutdown(step *world.Step) bool {
	return !step.Outside() && step.Frame.Of(world.Await).Any(func(wait *world.Step) bool {
		return wait.Object == nil && !wait.InLoop() && !wait.Op().Has(ir.Selected) && step.Func().Dominates(wait.Ref, step.Ref)
	})
}

// watchesProgress reports whether the reader expects the state to grow: it polls, or looks at a counter again and again.
func watchesProgress(use *world.Path) bool {
	counter := use.Step.Op().Class == ir.Number
	return use.Has(func(s *world.Step) bool {
		return s.Via == world.Condition || counter && (s.Via == world.Repeated || s.InLoop())
	})
}

func isScrape(step *world.Step) bool { return step.Via == world.Scrape }
