package flow

import (
	"github.com/startuplint/startuplint/internal/ir"
	"github.com/startuplint/startuplint/internal/world"
)

// IsUsed reports whether the value of a Read does more than feed a write to the same variable.
func IsUsed(read *world.Step) bool {
	c := ConsequenceOf(read, Answer{})
	if c.Outcome == nil && read.Op().Has(ir.Tuple) {
		c = ConsequenceOf(read, Answer{Result: 1}) // whether a sync.Map has the key
	}
	if c.Outcome == nil {
		return read.Siblings().Any(world.Is(world.Call))
	}
	updates := read.Frame.Steps.Any(func(s *world.Step) bool { return s.Kind == world.Write && s.Object == read.Object })
	return read.Siblings().Any(world.Is(world.Call)) || !c.Ignored() && !updates
}

// maxSetters bounds the calls between a constant and the store that it reaches.
const maxSetters = 3

// A Setting is a value that a Write can store, at the step that chooses it.
type Setting struct {
	Step  *world.Step
	Value ir.Ref
}

// Truth returns what is known of the value.
func (s Setting) Truth() ir.Truth { return s.Step.Func().Truth(s.Value) }

// Settings resolves the value of a Write through the setters that pass it on.
func Settings(s *world.Step) []Setting { return resolveSettings(s, s.Operand(), 0) }

func resolveSettings(step *world.Step, value ir.Ref, depth int) []Setting {
	if value == ir.None || depth == maxSetters || step.Func().Ops[value].Kind != ir.Param {
		return []Setting{{step, value}}
	}
	var all []Setting
	for _, caller := range step.Frame.Callers {
		if caller.Via != world.Direct || caller.Outside() {
			continue
		}
		all = append(all, resolveSettings(caller, caller.Argument(step.Func().Ops[value].Number), depth+1)...)
	}
	if all == nil {
		return []Setting{{step, value}}
	}
	return all
}
