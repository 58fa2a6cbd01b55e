package informersync

import (
	"fmt"
	"slices"

	"github.com/startuplint/startuplint/internal/caches"
	"github.com/startuplint/startuplint/internal/check"
	"github.com/startuplint/startuplint/internal/flow"
	"github.com/startuplint/startuplint/internal/ir"
	"github.com/startuplint/startuplint/internal/known"
	"github.com/startuplint/startuplint/internal/report"
	"github.com/startuplint/startuplint/internal/world"
)

// emptyCache reports a miss that is answered with a made-up object, where the program expects that object and its
// readiness rests on HasSynced, which an empty list satisfies.
func emptyCache(c *cache) []report.Finding {
	if len(c.Waits) == 0 {
		return nil
	}
	var findings []report.Finding
	for _, guess := range c.guesses() {
		creation := c.creation()
		if !c.Pinned && creation == nil {
			return nil
		}
		steps := guess.Steps()
		if !c.Pinned && c.keyVaries(steps[len(steps)-1]) || len(c.Handlers) > 0 && guess.isBlank() {
			continue
		}
		if len(c.Presence) > 0 && len(c.unwaited(world.Steps{guess.Step}, c.Presence)) == 0 ||
			len(c.unprotected(world.Steps{guess.Step}, slices.Concat(c.Waits, c.Presence))) > 0 {
			continue
		}
		findings = append(findings, report.Finding{
			Check: check.EmptyCache, At: world.Steps{guess.Step, c.Origin(), c.Starts.First()}, Cause: guess.Step, Subject: c.Name,
			Message: fmt.Sprintf("%s answers a cache miss with a made-up %s, but HasSynced is true even after an empty list, so it "+
				"can stand in for the real one; return the error or read from the API server, or use kubegate.Track",
				guess.Step.Func().ShortName(), c.Name),
			Trace: []report.Note{
				report.At(c.Origin(), "%s may list before the object exists", caches.Title(c.Informer)),
				report.At(creation, "the program creates the %s itself", c.Name),
				report.At(c.Syncs.First(), "readiness rests on HasSynced, which an empty list satisfies"),
				report.At(steps[len(steps)-1], "the cache misses"),
				report.At(guess.made, "returns a made-up %s as if it were found", c.Name),
			},
		})
	}
	return findings
}

// A guess is a miss that a function answers with a made-up object.
type guess struct {
	*flow.Consequence
	made *world.Step
}

// isBlank reports whether the made-up object has nothing in it. Where a handler waits for the real one, that says "none yet".
func (g guess) isBlank() bool {
	return slices.ContainsFunc(g.Outcome.Values(g.made.Op().Args[0]), g.made.Func().IsBlank)
}

func (c *cache) guesses() []guess {
	var guesses []guess
	for _, read := range c.Reads.Of(world.Get) {
		flow.FollowFailure(read, caches.Miss(read), func(consequence *flow.Consequence) bool {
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
func returnsHit(lookup *world.Step) bool {
	fn, found := lookup.Func(), false
	hit := fn.Result(lookup.Ref, 0)
	for _, ret := range fn.Returns() {
		fn.Sources(fn.Ops[ret].Args[:1], func(ref ir.Ref) bool {
			found = found || ref == hit
			return !found
		})
	}
	// A poll gives only its verdict, and leaves the object in a variable.
	return found || lookup.Via == world.Condition
}

// creation returns a step that creates an object of the cached kind, or nil.
func (c *cache) creation() *world.Step {
	return c.Graph.Steps(world.Publish).Where(func(s *world.Step) bool {
		return s.Op().Role == known.APICreate && writesKind(s, c.Resource)
	}).First()
}

func writesKind(write *world.Step, resource string) bool {
	return resource != "" && slices.ContainsFunc(write.Op().Args, func(arg ir.Ref) bool {
		return arg != ir.None && write.Func().Ops[arg].Type == resource
	})
}
