package informersync

import (
	"fmt"

	"github.com/startuplint/startuplint/internal/caches"
	"github.com/startuplint/startuplint/internal/check"
	"github.com/startuplint/startuplint/internal/report"
	"github.com/startuplint/startuplint/internal/world"
)

// stoppedEarly reports an informer that lives only as long as the timeout meant for its first sync.
func stoppedEarly(c *cache) []report.Finding {
	for _, start := range c.Starts {
		timeout := start.Deadline
		if timeout == nil || c.boundsMore(timeout) {
			continue
		}
		wait := c.Graph.Steps(world.WaitSync).Where(func(s *world.Step) bool { return s.Deadline == timeout }).First()
		use := c.lastingUse(timeout)
		if wait == nil || use == nil {
			continue
		}
		return []report.Finding{{
			Check: check.StoppedEarly, At: c.Graph.Paths(world.Steps{start})[0].Upward(), Cause: start,
			Message: fmt.Sprintf("%s starts informers with the context of the sync timeout, so they stop when it ends and their "+
				"caches go stale; start them with the long-lived context, and give the timeout to the wait alone",
				start.Func().ShortName()),
			Trace: []report.Note{
				report.At(timeout.Made, "sets a timeout"), report.At(start, "the informers stop when it ends"),
				report.At(wait, "it is meant for this wait"), report.At(use, "still relies on %s afterwards", caches.Title(c.Informer)),
			},
		}}
	}
	return nil
}

// boundsMore reports whether the timeout ends other work too, as the deadline of a whole job does.
func (c *cache) boundsMore(timeout *world.Object) bool {
	bounded := func(s *world.Step) bool { return s.Via == world.Repeated && s.Deadline == timeout }
	return c.Graph.Steps(world.Call).Any(bounded) || timeout.Steps.Any(world.Is(world.Await))
}

// lastingUse returns a use of the informer that can outlive the function which set the timeout.
func (c *cache) lastingUse(timeout *world.Object) *world.Step {
	owner := timeout.Made.Func()
	for _, read := range c.Graph.Paths(c.Reads) {
		if caches.HandlerOf(read) == nil && (read.Launch != nil && !read.Launch.Has(isJoined) || read.Has(recurs) ||
			!read.Has(func(s *world.Step) bool { return s.Func() == owner })) {
			return read.Step
		}
	}
	if len(c.ReturnedBy) > 0 {
		return c.ReturnedBy[0].Steps[0]
	}
	return c.Steps.Of(world.AddHandler).First()
}

func isJoined(step *world.Step) bool { return step.Kind == world.Launch && step.Object != nil }
