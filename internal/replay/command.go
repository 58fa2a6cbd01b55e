package replay

import (
	"slices"

	"github.com/startuplint/startuplint/internal/known"
	"github.com/startuplint/startuplint/internal/world"
)

// execute plays a command-line program. Each command of the tree is one way that the call can go.
func (a *activation) execute(c call) {
	seen := map[*object]bool{}
	var visit func(line objectSet)
	visit = func(line objectSet) {
		command := last(line)
		if seen[command] || command.kind != variable {
			return
		}
		seen[command], command.executed = true, true
		a.runCommand(line)
		for _, subcommand := range a.field(command, elements).contents {
			visit(append(slices.Clip(line), subcommand))
		}
	}
	for _, root := range c.args[0] {
		visit(objectSet{root})
	}
}

// withoutCommands takes the commands out of a call to unseen code. Such code only sets them up, unless the program
// never executes them itself.
func (a *activation) withoutCommands(c call) call {
	commands := union(c.args).where(isCommand)
	if commands == nil {
		return c
	}
	c.args = slices.Clone(c.args)
	for i, arg := range c.args {
		c.args[i] = commands.lacks(arg)
	}
	here := a.here()
	a.finally = append(a.finally, func() {
		here.escape(commands.where(func(o *object) bool { return !o.executed }), true)
	})
	return c
}

func isCommand(o *object) bool { return o.typeName == known.CommandType }

// runCommand plays the hooks of the last of a line of commands, each of which is the parent of the next.
func (a *activation) runCommand(line objectSet) {
	var turns []turn
	for _, initializer := range a.initializers {
		turns = append(turns, func(inner *activation) ([]objectSet, bool) {
			return inner.callValues(objectSet{initializer}, nil, world.Step{Via: world.Callback})
		})
	}
	runs := false
	for _, hook := range known.CommandHooks {
		functions := a.hookOf(line, hook)
		if functions == nil {
			continue
		}
		runs = runs || !hook.Inherited
		turns = append(turns, func(inner *activation) ([]objectSet, bool) {
			return inner.callValues(functions, []objectSet{{last(line)}}, world.Step{})
		})
	}
	if runs {
		a.inTurn(turns, true)
	}
}

func (a *activation) hookOf(line objectSet, hook known.CommandHook) objectSet {
	for _, command := range slices.Backward(line) {
		for _, name := range hook.Fields {
			if functions := a.field(command, name).contents; len(functions) > 0 {
				return functions
			}
		}
		if !hook.Inherited {
			break
		}
	}
	return nil
}
