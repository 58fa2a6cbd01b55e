package report

import (
	"cmp"
	"slices"

	"github.com/startuplint/startuplint/internal/check"
	"github.com/startuplint/startuplint/internal/harm"
	"github.com/startuplint/startuplint/internal/repair"
	"github.com/startuplint/startuplint/internal/world"
)

// A Result is what the checks of one analyzer see in a world.
type Result struct {
	Findings []Finding
	Things   []Thing
	// Mapped, if set, gives further things, which are judged only when the map is asked for.
	Mapped func() []Thing
}

// A Finding is one use that a mistake spoils. Those of a check that stand on one line are reported as one.
type Finding struct {
	Check check.ID
	// At lists the lines to edit, best first. The first that lies in the package under analysis is taken.
	At world.Steps
	// Cause is the step that identifies the mistake in whichever package it is seen.
	Cause *world.Step
	// Use is where the mistake takes effect, if that is not Cause. Path, if set, leads there.
	Use  *world.Step
	Path *world.Path
	// Harm gives the severity. With the level None, there is nothing to report.
	Harm harm.Harm
	// Message says what goes wrong and then, after a semicolon, the edit.
	Subject, Message string
	// Several, if set, gives the message for a line that has more subjects than this one, which comes first.
	Several func(subjects []string) string
	Trace   []Note
	// Formerly is At as format 1 of baselines, and the directives written beside it, know it. It defaults to At.
	Formerly world.Steps
	// Repair, if set, gives a safe fix for the finding as it stands at a step, or nil.
	Repair func(at *world.Step) repair.Repair
}

func (f *Finding) use() *world.Step { return cmp.Or(f.Use, f.Cause) }

func (f *Finding) severity() check.Severity {
	if f.Harm.Level == harm.Heals {
		return check.Note
	}
	return check.Error
}

func (f *Finding) isHarmless() bool { return f.Harm.Level == harm.None && f.Harm.Does != "" }

// place returns the first of the steps that lies in the world's package. Failing that, it is the nearest step of the
// package that leads to one of them, or nil.
func place(w *world.World, steps world.Steps) *world.Step {
	seen := map[*world.Frame]bool{}
	for work := slices.Clone(steps); len(work) > 0; work = work[1:] {
		switch step := work[0]; {
		case step == nil:
		case IsOwn(w, step):
			return step
		case !seen[step.Frame]:
			seen[step.Frame] = true
			work = append(work, step.Frame.Callers...)
		}
	}
	return nil
}

// IsOwn reports whether a finding can stand at the step.
func IsOwn(w *world.World, step *world.Step) bool {
	return step.Ref != world.ExitRef && step.Func().Package == w.Package.Path && step.Position().Line > 0
}

func placeOf(step *world.Step) check.Place {
	if step.Ref == world.ExitRef {
		step = step.Site
	}
	return check.Place{Position: step.Position(), Package: step.Func().Package, Function: step.Func().Name}
}
