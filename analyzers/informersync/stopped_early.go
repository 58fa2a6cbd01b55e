package informersync

import (
	"fmt"

	"github.com/startuplint/startuplint/internal/check"
	"github.com/startuplint/startuplint/internal/replay"
)

// stoppedEarly reports an informer that lives only as long as the timeout meant for its first sync.
func stoppedEarly(c *cache) []replay.Finding {
	for _, start := range c.starts {
		timeout := start.Deadline
		if timeout == nil || c.boundsMore(timeout) {
			continue
		}
		wait := c.world.Steps(replay.WaitSync).Where(func(s *replay.Step) bool { return s.Deadline == timeout }).First()
		use := c.lastingUse(timeout)
		if wait == nil || use == nil {
			continue
		}
		return []replay.Finding{{
			Check: check.StoppedEarly, At: c.world.Paths(replay.Steps{start})[0].Upward(), Cause: start,
			Message: fmt.Sprintf("%s starts informers with the context of the sync timeout, so they stop when it ends and their "+
				"caches go stale; start them with the long-lived context, and give the timeout to the wait alone",
				replay.ShortName(start.Func())),
			Trace: []replay.Note{
				timeout.Made.Note("sets a timeout"), start.Note("the informers stop when it ends"),
				wait.Note("it is meant for this wait"), use.Note("still relies on %s afterwards", title(c.Informer)),
			},
		}}
	}
	return nil
}

// boundsMore reports whether the timeout ends other work too, as the deadline of a whole job does.
func (c *cache) boundsMore(timeout *replay.Object) bool {
	bounded := func(s *replay.Step) bool { return s.Via == replay.Repeated && s.Deadline == timeout }
	return c.world.Steps(replay.Call).Any(bounded) || timeout.Steps.Any(replay.Is(replay.Await))
}

// lastingUse returns a use of the informer that can outlive the function which set the timeout.
func (c *cache) lastingUse(timeout *replay.Object) *replay.Step {
	owner := timeout.Made.Func()
	for _, read := range c.world.Paths(c.reads) {
		if handlerOf(read) == nil && (read.Launch != nil && !read.Launch.Has(isJoined) || read.Has(recurs) ||
			!read.Has(func(s *replay.Step) bool { return s.Func() == owner })) {
			return read.Step
		}
	}
	if len(c.ReturnedBy) > 0 {
		return c.ReturnedBy[0].Steps[0]
	}
	return c.Steps.Of(replay.AddHandler).First()
}

func isJoined(step *replay.Step) bool { return step.Kind == replay.Launch && step.Object != nil }
