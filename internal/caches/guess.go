package caches

import (
	"slices"

	"github.com/startuplint/startuplint/internal/flow"
	"github.com/startuplint/startuplint/internal/ir"
	"github.com/startuplint/startuplint/internal/known"
	"github.com/startuplint/startuplint/internal/world"
)

// A Guess is a miss that a function answers with a made-up object.
type Guess struct {
	*flow.Consequence
	// Read is the lookup that misses, and Made the return of the made-up object.
	Read, Made *world.Step
}

// IsBlank reports whether the made-up object has nothing in it. Where a handler waits for the real one, that says "none yet".
func (g Guess) IsBlank() bool {
	return slices.ContainsFunc(g.Outcome.Values(g.Made.Op().Args[0]), g.Made.Func().IsBlank)
}

// Guesses lists the misses of the cache that are papered over.
func (c *Cache) Guesses() []Guess { return c.GuessesOf(c.Reads...) }

// GuessesOf is Guesses for some of the reads.
func (c *Cache) GuessesOf(reads ...*world.Step) (guesses []Guess) {
	for _, read := range world.Steps(reads).Of(world.Get) {
		flow.FollowFailure(read, Miss(read), func(consequence *flow.Consequence) bool {
			made := flow.MadeUp(consequence, func(typeName string) bool { return typeName != "" && typeName == c.Resource })
			if made != nil && made.Func().Results[0].Class == ir.Slice {
				return false // a list that leaves the object out invents nothing
			}
			if made != nil && !returnsHit(consequence.Step) {
				return false // it builds what ought to be there, for its caller to create
			}
			if made != nil {
				guesses = append(guesses, Guess{consequence, read, made})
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

// OwnCreation returns a step that creates an object of the cached kind, or nil.
func (c *Cache) OwnCreation() *world.Step {
	return c.Graph.Steps(world.Publish).Where(c.IsCreatedBy).First()
}

// IsCreatedBy reports whether a step creates an object of the cached kind.
func (c *Cache) IsCreatedBy(step *world.Step) bool {
	return step.Op().Role == known.APICreate && writesKind(step, c.Resource)
}

func writesKind(write *world.Step, resource string) bool {
	return resource != "" && slices.ContainsFunc(write.Op().Args, func(arg ir.Ref) bool {
		return arg != ir.None && write.Func().Ops[arg].Type == resource
	})
}

// KeyVaries reports whether a Get serves any object that is asked for, and not one that the program counts on.
func (c *Cache) KeyVaries(get *world.Step) bool {
	key := flow.KeyOf(c.Reads.Where(func(read *world.Step) bool { return read.Op() == get.Op() })...)
	return key.Arrives || len(key.Constants) > 1
}
