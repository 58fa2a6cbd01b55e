package informersync

import (
	"fmt"
	"slices"

	"github.com/startuplint/startuplint/internal/caches"
	"github.com/startuplint/startuplint/internal/check"
	"github.com/startuplint/startuplint/internal/flow"
	"github.com/startuplint/startuplint/internal/report"
	"github.com/startuplint/startuplint/internal/world"
)

// ignoredWait reports a wait that can time out, whose result is dropped or only logged before the cache is read.
func ignoredWait(c *cache) []report.Finding {
	var findings []report.Finding
	for _, sync := range c.Syncs {
		flow.FollowFailure(sync, flow.Failure(sync), func(result *flow.Consequence) bool {
			if result.Step.Outside() || !result.Ignored() {
				return result.Outcome != nil
			}
			timed := result.Steps().Where(hasDeadline).First()
			if timed == nil {
				return false
			}
			if read := c.readAfter(result); read != nil {
				findings = append(findings, report.Finding{
					Check: check.IgnoredWait, At: append(world.Steps{result.Step}, read.Upward()...), Cause: result.Step,
					Message: fmt.Sprintf("%s goes on when its wait times out, so %s can read %s before it has synced; "+
						"return an error when the wait fails", result.Step.Func().ShortName(),
						read.Step.Func().ShortName(), caches.Title(c.Informer)),
					Trace: slices.Concat([]report.Note{
						report.At(timed, "this wait can time out"), report.At(result.Step, "the failure is dropped or only logged"),
					}, report.Route(read.Steps()), []report.Note{report.At(read.Step, "reads the cache, which may still be empty")}),
				})
			}
			return false
		})
	}
	return findings
}

func hasDeadline(step *world.Step) bool {
	return step.Siblings().Any(func(s *world.Step) bool {
		return (s.Kind == world.WaitSync || s.Kind == world.Poll) && s.Deadline != nil && s.Deadline.Expires()
	})
}

// readAfter returns a read that follows an ignored wait and that no other wait protects.
func (c *cache) readAfter(ignored *flow.Consequence) *world.Path {
	chain := ignored.Steps()
	others := slices.Concat(c.Waits, c.Presence).Where(func(wait *world.Step) bool {
		return !chain.Any(func(s *world.Step) bool { return s.Frame == wait.Frame && s.Ref == wait.Ref })
	})
	after := c.Graph.After(world.Steps{ignored.Step})
	for _, read := range c.unprotected(c.Reads, others) {
		if read.Has(after.Covers) || read.Scope.Constructor != nil && after.Passes(read.Scope.Constructor) {
			return read
		}
	}
	return nil
}
