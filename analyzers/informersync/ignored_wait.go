package informersync

import (
	"fmt"
	"slices"

	"github.com/startuplint/startuplint/internal/check"
	"github.com/startuplint/startuplint/internal/replay"
)

// ignoredWait reports a wait that can time out, whose result is dropped or only logged before the cache is read.
func ignoredWait(c *cache) []replay.Finding {
	var findings []replay.Finding
	for _, sync := range c.syncs {
		c.world.FollowFailure(sync, replay.Failure(sync), func(result *replay.Consequence) bool {
			if result.Step.Outside() || !result.Ignored() {
				return result.Outcome != nil
			}
			timed := result.Steps().Where(hasDeadline).First()
			if timed == nil {
				return false
			}
			if read := c.readAfter(result); read != nil {
				findings = append(findings, replay.Finding{
					Check: check.IgnoredWait, At: append(replay.Steps{result.Step}, read.Upward()...), Cause: result.Step,
					Message: fmt.Sprintf("%s goes on when its wait times out, so %s can read %s before it has synced; "+
						"return an error when the wait fails", replay.ShortName(result.Step.Func()),
						replay.ShortName(read.Step.Func()), title(c.Informer)),
					Trace: slices.Concat([]replay.Note{
						timed.Note("this wait can time out"), result.Step.Note("the failure is dropped or only logged"),
					}, replay.Route(read.Steps()), []replay.Note{read.Step.Note("reads the cache, which may still be empty")}),
				})
			}
			return false
		})
	}
	return findings
}

func hasDeadline(step *replay.Step) bool {
	return step.Siblings().Any(func(s *replay.Step) bool {
		return (s.Kind == replay.WaitSync || s.Kind == replay.Poll) && s.Deadline != nil && s.Deadline.Expires()
	})
}

// readAfter returns a read that follows an ignored wait and that no other wait protects.
func (c *cache) readAfter(ignored *replay.Consequence) *replay.Path {
	chain := ignored.Steps()
	others := slices.Concat(c.waits, c.presence).Where(func(wait *replay.Step) bool {
		return !chain.Any(func(s *replay.Step) bool { return s.Frame == wait.Frame && s.Ref == wait.Ref })
	})
	after := c.world.After(replay.Steps{ignored.Step})
	for _, read := range c.unprotected(c.reads, others) {
		if read.Has(after.Covers) || read.Scope.Constructor != nil && after.Passes(read.Scope.Constructor) {
			return read
		}
	}
	return nil
}
