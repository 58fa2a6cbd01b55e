package informersync

import (
	"fmt"
	"slices"

	"github.com/startuplint/startuplint/internal/check"
	"github.com/startuplint/startuplint/internal/ir"
	"github.com/startuplint/startuplint/internal/known"
	"github.com/startuplint/startuplint/internal/replay"
)

// emptyCache reports a miss that is answered with a made-up object, where the program expects that object and its
// readiness rests on HasSynced, which an empty list satisfies.
func emptyCache(c *cache) []replay.Finding {
	if len(c.waits) == 0 {
		return nil
	}
	var findings []replay.Finding
	for _, guess := range c.guesses() {
		creation := c.creation()
		if !c.Pinned && creation == nil {
			return nil
		}
		steps := guess.Steps()
		if !c.Pinned && c.keyVaries(steps[len(steps)-1]) || len(c.handlers) > 0 && guess.isBlank() {
			continue
		}
		if len(c.presence) > 0 && len(c.unwaited(replay.Steps{guess.Step}, c.presence)) == 0 ||
			len(c.unprotected(replay.Steps{guess.Step}, slices.Concat(c.waits, c.presence))) > 0 {
			continue
		}
		findings = append(findings, replay.Finding{
			Check: check.EmptyCache, At: replay.Steps{guess.Step, c.origin(), c.starts.First()}, Cause: guess.Step, Subject: c.Name,
			Message: fmt.Sprintf("%s answers a cache miss with a made-up %s, but HasSynced is true even after an empty list, so it "+
				"can stand in for the real one; return the error or read from the API server, or use kubegate.Track",
				replay.ShortName(guess.Step.Func()), c.Name),
			Trace: []replay.Note{
				c.origin().Note("%s may list before the object exists", title(c.Informer)),
				creation.Note("the program creates the %s itself", c.Name),
				c.syncs.First().Note("readiness rests on HasSynced, which an empty list satisfies"),
				steps[len(steps)-1].Note("the cache misses"),
				guess.made.Note("returns a made-up %s as if it were found", c.Name),
			},
		})
	}
	return findings
}

// A guess is a miss that a function answers with a made-up object.
type guess struct {
	*replay.Consequence
	made *replay.Step
}

// isBlank reports whether the made-up object has nothing in it. Where a handler waits for the real one, that says "none yet".
func (g guess) isBlank() bool {
	return slices.ContainsFunc(g.Outcome.Values(g.made.Op().Args[0]), g.made.Func().IsBlank)
}

func (c *cache) guesses() []guess {
	var guesses []guess
	for _, read := range c.reads.Of(replay.Get) {
		c.world.FollowFailure(read, miss(read), func(consequence *replay.Consequence) bool {
			made := madeUp(consequence, func(typeName string) bool { return typeName != "" && typeName == c.Resource })
			if made != nil && made.Func().Results[0].Class == ir.Slice {
				return false // a list that leaves the object out invents nothing
			}
			if made != nil && !returnsHit(consequence.Step) {
				return false // it builds what ought to be there, for its caller to create
			}
			if made != nil {
				guesses = append(guesses, guess{consequence, made})
			}
			return made == nil
		})
	}
	return guesses
}

// returnsHit reports whether a function's first result can be what a lookup has found.
func returnsHit(lookup *replay.Step) bool {
	fn, found := lookup.Func(), false
	hit := fn.Result(lookup.Ref, 0)
	for _, ret := range fn.Returns() {
		fn.Sources(fn.Ops[ret].Args[:1], func(ref ir.Ref) bool {
			found = found || ref == hit
			return !found
		})
	}
	// A poll gives only its verdict, and leaves the object in a variable.
	return found || lookup.Via == replay.Condition
}

// creation returns a step that creates an object of the cached kind, or nil.
func (c *cache) creation() *replay.Step {
	return c.world.Steps(replay.Publish).Where(func(s *replay.Step) bool {
		return s.Op().Role == known.APICreate && writesKind(s, c.Resource)
	}).First()
}

func writesKind(write *replay.Step, resource string) bool {
	return resource != "" && slices.ContainsFunc(write.Op().Args, func(arg ir.Ref) bool {
		return arg != ir.None && write.Func().Ops[arg].Type == resource
	})
}
