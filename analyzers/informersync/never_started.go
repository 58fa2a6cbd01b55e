package informersync

import (
	"fmt"
	"slices"

	"github.com/startuplint/startuplint/internal/caches"
	"github.com/startuplint/startuplint/internal/check"
	"github.com/startuplint/startuplint/internal/order"
	"github.com/startuplint/startuplint/internal/report"
	"github.com/startuplint/startuplint/internal/world"
)

// neverStarted reports an informer that is read or waited for, although nothing runs it.
func neverStarted(c *cache) []report.Finding {
	uses := slices.Concat(c.Steps.Of(world.TestSync, world.WaitSync), c.Reads)
	if c.Gate || len(uses) == 0 || c.IsEscaped() || c.Given || c.creationStep() == nil || c.Factory != nil && c.Factory.Managed {
		return nil
	}
	harm := "its cache stays empty"
	if uses[0].Kind == world.TestSync || uses[0].Kind == world.WaitSync {
		harm = "it never syncs"
	}
	finding := report.Finding{Check: check.NeverStarted, Cause: c.Origin(), Subject: c.Name}
	request := c.Graph.Paths(world.Steps{c.Origin()})[0]
	if len(c.Starts) == 0 {
		if c.IsExposed() || uses.Any(c.mayUseStartedTwin) {
			return nil
		}
		remedy := "run it"
		if c.Factory != nil {
			remedy = "call the factory's Start after requesting it"
		}
		finding.Message = fmt.Sprintf("nothing starts %s, so %s; %s", caches.Title(c.Informer), harm, remedy)
		finding.Trace = []report.Note{report.At(c.creationStep(), "made here, and never started")}
	} else {
		var start *world.Path
		if request, start = c.lateRequest(); request == nil || c.IsExposed() && !c.usedWithin(request.Scope, uses) {
			return nil
		}
		finding.Message = fmt.Sprintf("%s is first requested after the factory's last Start, so %s; call Informer or Lister "+
			"before Start, or call Start again", caches.Title(c.Informer), harm)
		finding.Trace = append(report.Route(start.Steps()), report.At(start.Step, "Start runs only the informers requested so far"))
	}
	finding.At = request.Upward()
	finding.Trace = append(finding.Trace, report.Route(request.Steps())...)
	finding.Trace = append(finding.Trace, report.At(request.Step, "requests %s", caches.Title(c.Informer)), report.At(uses[0], "relies on it, but %s", harm))
	return []report.Finding{finding}
}

// mayUseStartedTwin reports whether a use may just as well be of a started informer that the same code has made. The
// replay cannot tell which of the two a variable holds at the time.
func (c *cache) mayUseStartedTwin(use *world.Step) bool {
	return use.Siblings().Any(func(other *world.Step) bool {
		if other.Informer == nil || other.Informer == c.Informer || other.Informer.Name != c.Name {
			return false
		}
		twin := newCache(c.Graph, other.Informer)
		return len(twin.Starts) > 0 && twin.creationStep() != nil && twin.creationStep().Op() == c.creationStep().Op()
	})
}

// usedWithin reports whether a scope relies on the informer before its caller can have started it.
func (c *cache) usedWithin(scope *world.Frame, uses world.Steps) bool {
	return c.startsOnlyIn(scope) && world.Above(uses, world.IsCall)[scope]
}

func (c *cache) creationStep() *world.Step {
	if c.Factory != nil {
		return c.Factory.Steps.Of(world.Create).First()
	}
	return c.Steps.Of(world.Create).First()
}

// lateRequest returns a first request for the informer that no Start follows, and the Start that it has missed.
func (c *cache) lateRequest() (request, start *world.Path) {
	if c.Factory == nil || c.Steps.Any(world.Is(world.Start)) || c.Vague && c.HasAlias() {
		return nil, nil
	}
	var requests world.Steps
	for _, other := range c.Factory.Informers {
		if c.MayBe(other) {
			requests = append(requests, other.Steps.Of(world.Register)...)
		}
	}
	starts := c.Graph.Paths(c.Starts)
	scope := starts[0].Scope
	if slices.ContainsFunc(starts, func(p *world.Path) bool { return p.Scope != scope || p.Has(recurs) }) {
		return nil, nil
	}
	requested := c.Graph.AfterLaunching(requests)
	// missed returns the Start that a request comes too late for, or nil.
	missed := func(request *world.Path) *world.Path {
		if request.Scope.Constructor == scope && !requested.Passes(scope) {
			return starts[0]
		}
		mine := slices.DeleteFunc(slices.Clone(starts), func(s *world.Path) bool { return s.Scope != request.Scope || order.Exclusive(s, request) })
		if len(mine) == 0 || slices.ContainsFunc(mine, func(s *world.Path) bool { return !order.Before(s, request) }) ||
			caches.CanFollow(c.Graph.After(world.Steps{request.Step}), c.Starts...) {
			return nil
		}
		return mine[len(mine)-1]
	}
	paths := order.Uncovered(requested.Paths(requests))
	for _, request := range paths {
		if start := missed(request); start != nil && request.Step.Informer == c.Informer {
			// Unseen code may run another scope first, so a request in time there rules this one out.
			inTime := func(p *world.Path) bool {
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
func recurs(step *world.Step) bool {
	return step.Via == world.Repeated || step.Via == world.Request || step.Via == world.Event || step.Via == world.Condition ||
		step.SharesLoop(world.Sleep, world.Await, world.Dequeue)
}
