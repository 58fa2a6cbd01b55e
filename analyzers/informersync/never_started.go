package informersync

import (
	"fmt"
	"slices"

	"github.com/startuplint/startuplint/internal/check"
	"github.com/startuplint/startuplint/internal/replay"
)

// neverStarted reports an informer that is read or waited for, although nothing runs it.
func neverStarted(c *cache) []replay.Finding {
	uses := slices.Concat(c.Steps.Of(replay.TestSync, replay.WaitSync), c.reads)
	if c.Gate || len(uses) == 0 || c.escaped() || c.exposed() || c.creationStep() == nil || c.Factory != nil && c.Factory.Managed {
		return nil
	}
	harm := "its cache stays empty"
	if uses[0].Kind == replay.TestSync || uses[0].Kind == replay.WaitSync {
		harm = "it never syncs"
	}
	finding := replay.Finding{Check: check.NeverStarted, Cause: c.origin(), Subject: c.Name}
	request := c.world.Paths(replay.Steps{c.origin()})[0]
	switch {
	case len(c.starts) == 0:
		remedy := "run it"
		if c.Factory != nil {
			remedy = "call the factory's Start after requesting it"
		}
		finding.Message = fmt.Sprintf("nothing starts %s, so %s; %s", title(c.Informer), harm, remedy)
		finding.Trace = []replay.Note{c.creationStep().Note("made here, and never started")}
	case c.requestedTooLate():
		finding.Message = fmt.Sprintf("%s is first requested after the factory's last Start, so %s; call Informer or Lister "+
			"before Start, or call Start again", title(c.Informer), harm)
		finding.Trace = c.lead(c.starts[len(c.starts)-1], "Start runs only the informers requested so far")
	default:
		return nil
	}
	finding.At = request.Upward()
	finding.Trace = append(finding.Trace, replay.Route(request.Steps())...)
	finding.Trace = append(finding.Trace, request.Step.Note("requests %s", title(c.Informer)), uses[0].Note("relies on it, but %s", harm))
	return []replay.Finding{finding}
}

// lead describes a step and the calls that lead to it.
func (c *cache) lead(step *replay.Step, text string) []replay.Note {
	return append(replay.Route(c.world.Paths(replay.Steps{step})[0].Steps()), step.Note(text))
}

func (c *cache) creationStep() *replay.Step {
	if c.Factory != nil {
		return c.Factory.Steps.Of(replay.Create).First()
	}
	return c.Steps.Of(replay.Create).First()
}

// requestedTooLate reports whether every request for the informer follows every Start of its factory.
func (c *cache) requestedTooLate() bool {
	requests := c.Steps.Of(replay.Register)
	if len(requests) == 0 || c.Steps.Any(replay.Is(replay.Start)) {
		return false
	}
	if !c.Vague {
		for _, other := range c.Factory.Informers {
			if other != c.Informer && c.MayBe(other) {
				requests = append(requests, other.Steps.Of(replay.Register)...)
			}
		}
	} else if c.hasAlias() {
		return false
	}
	starts := c.world.AfterLaunching(requests).Paths(c.starts)
	if slices.ContainsFunc(starts, func(p *replay.Path) bool { return p.Covered || p.Scope != starts[0].Scope || p.Has(recurs) }) {
		return false
	}
	return !slices.ContainsFunc(c.world.AfterLaunching(c.starts).Paths(requests), func(p *replay.Path) bool {
		return !p.Covered && p.Scope.Constructor != starts[0].Scope
	})
}

// recurs reports whether a step can run its callee again at any later time.
func recurs(step *replay.Step) bool {
	return step.Via == replay.Repeated || step.Via == replay.Request || step.Via == replay.Event || step.Via == replay.Condition ||
		step.InLoop() && step.Frame.Steps.Any(replay.Is(replay.Sleep, replay.Await, replay.Dequeue))
}
