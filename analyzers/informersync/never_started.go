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
	if c.Gate || len(uses) == 0 || c.escaped() || c.Given || c.creationStep() == nil || c.Factory != nil && c.Factory.Managed {
		return nil
	}
	harm := "its cache stays empty"
	if uses[0].Kind == replay.TestSync || uses[0].Kind == replay.WaitSync {
		harm = "it never syncs"
	}
	finding := replay.Finding{Check: check.NeverStarted, Cause: c.origin(), Subject: c.Name}
	request := c.world.Paths(replay.Steps{c.origin()})[0]
	if len(c.starts) == 0 {
		if c.exposed() || uses.Any(c.mayUseStartedTwin) {
			return nil
		}
		remedy := "run it"
		if c.Factory != nil {
			remedy = "call the factory's Start after requesting it"
		}
		finding.Message = fmt.Sprintf("nothing starts %s, so %s; %s", title(c.Informer), harm, remedy)
		finding.Trace = []replay.Note{c.creationStep().Note("made here, and never started")}
	} else {
		var start *replay.Path
		if request, start = c.lateRequest(); request == nil || c.exposed() && !c.usedWithin(request.Scope, uses) {
			return nil
		}
		finding.Message = fmt.Sprintf("%s is first requested after the factory's last Start, so %s; call Informer or Lister "+
			"before Start, or call Start again", title(c.Informer), harm)
		finding.Trace = append(replay.Route(start.Steps()), start.Step.Note("Start runs only the informers requested so far"))
	}
	finding.At = request.Upward()
	finding.Trace = append(finding.Trace, replay.Route(request.Steps())...)
	finding.Trace = append(finding.Trace, request.Step.Note("requests %s", title(c.Informer)), uses[0].Note("relies on it, but %s", harm))
	return []replay.Finding{finding}
}

// mayUseStartedTwin reports whether a use may just as well be of a started informer that the same code has made. The
// replay cannot tell which of the two a variable holds at the time.
func (c *cache) mayUseStartedTwin(use *replay.Step) bool {
	return use.Siblings().Any(func(other *replay.Step) bool {
		if other.Informer == nil || other.Informer == c.Informer || other.Informer.Name != c.Name {
			return false
		}
		twin := newCache(c.world, other.Informer)
		return len(twin.starts) > 0 && twin.creationStep() != nil && twin.creationStep().Op() == c.creationStep().Op()
	})
}

// usedWithin reports whether a scope relies on the informer before its caller can have started it.
func (c *cache) usedWithin(scope *replay.Frame, uses replay.Steps) bool {
	return c.startsOnlyIn(scope) && replay.Above(uses, replay.IsCall)[scope]
}

func (c *cache) creationStep() *replay.Step {
	if c.Factory != nil {
		return c.Factory.Steps.Of(replay.Create).First()
	}
	return c.Steps.Of(replay.Create).First()
}

// lateRequest returns a first request for the informer that no Start follows, and the Start that it has missed.
func (c *cache) lateRequest() (request, start *replay.Path) {
	if c.Factory == nil || c.Steps.Any(replay.Is(replay.Start)) || c.Vague && c.hasAlias() {
		return nil, nil
	}
	var requests replay.Steps
	for _, other := range c.Factory.Informers {
		if c.MayBe(other) {
			requests = append(requests, other.Steps.Of(replay.Register)...)
		}
	}
	starts := c.world.Paths(c.starts)
	scope := starts[0].Scope
	if slices.ContainsFunc(starts, func(p *replay.Path) bool { return p.Scope != scope || p.Has(recurs) }) {
		return nil, nil
	}
	requested := c.world.AfterLaunching(requests)
	// missed returns the Start that a request comes too late for, or nil.
	missed := func(request *replay.Path) *replay.Path {
		if request.Scope.Constructor == scope && !requested.Passes(scope) {
			return starts[0]
		}
		mine := slices.DeleteFunc(slices.Clone(starts), func(s *replay.Path) bool { return s.Scope != request.Scope || replay.Exclusive(s, request) })
		if len(mine) == 0 || slices.ContainsFunc(mine, func(s *replay.Path) bool { return !replay.Before(s, request) }) ||
			canFollow(c.world.After(replay.Steps{request.Step}), c.starts...) {
			return nil
		}
		return mine[len(mine)-1]
	}
	paths := replay.Uncovered(requested.Paths(requests))
	for _, request := range paths {
		if start := missed(request); start != nil && request.Step.Informer == c.Informer {
			// Unseen code may run another scope first, so a request in time there rules this one out.
			inTime := func(p *replay.Path) bool {
				return p.Scope != request.Scope && p.Scope.Constructor != request.Scope && missed(p) == nil
			}
			if !slices.ContainsFunc(paths, inTime) {
				return request, start
			}
		}
	}
	return nil, nil
}

// recurs reports whether a step can run its callee again at any later time.
func recurs(step *replay.Step) bool {
	return step.Via == replay.Repeated || step.Via == replay.Request || step.Via == replay.Event || step.Via == replay.Condition ||
		step.SharesLoop(replay.Sleep, replay.Await, replay.Dequeue)
}
