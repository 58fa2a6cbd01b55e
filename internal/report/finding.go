package report

import (
	"fmt"
	"slices"

	"github.com/startuplint/startuplint/internal/check"
	"github.com/startuplint/startuplint/internal/order"
	"github.com/startuplint/startuplint/internal/world"
)

// A Finding is a mistake, before it is given to the package that is to report it.
type Finding struct {
	Check check.ID
	// At lists the places to report at, best first. The first that lies in the package under analysis is taken.
	At world.Steps
	// Cause is the step that identifies the mistake in whichever package it is seen.
	Cause            *world.Step
	Subject, Message string
	Trace            []Note
	// Edit, if set, describes a safe fix.
	Edit *Edit
}

// An Edit adds an argument to the call at a step: a field of the same struct as the field Beside among its arguments.
type Edit struct {
	Call          *world.Step
	Field, Beside string
}

func (f *Finding) key() string { return fmt.Sprint(f.Check, f.Cause.Position(), f.Subject) }

// marks returns the keys by which another package knows the mistake. With more of the program in view it may choose
// another check or another cause, but hardly both.
func (f *Finding) marks() []string {
	return []string{fmt.Sprint(f.Cause.Position(), f.Subject), fmt.Sprint(f.Check, f.At[0].Position(), f.Subject)}
}

// place returns the step to report at, or nil if the package has no part in the finding.
// Failing all of f.At, it is the nearest step of the package that leads to one of them.
func place(w *order.Graph, f *Finding) *world.Step {
	seen := map[*world.Frame]bool{}
	for work := slices.Clone(f.At); len(work) > 0; work = work[1:] {
		switch step := work[0]; {
		case step == nil:
		case step.Ref != world.ExitRef && step.Func().Package == w.Package.Path && step.Position().Line > 0:
			return step
		case !seen[step.Frame]:
			seen[step.Frame] = true
			work = append(work, step.Frame.Callers...)
		}
	}
	return nil
}

func (f *Finding) resolve(at *world.Step) check.Finding {
	resolved := check.Finding{
		Check: f.Check, Position: at.Position(), Function: at.Func().Name, Subject: f.Subject, Message: f.Message,
	}
	for _, note := range f.Trace {
		if note.Step == nil {
			continue
		}
		step := check.Step{Position: note.Step.Position(), Note: note.Text}
		if step.Line > 0 && !slices.Contains(resolved.Trace, step) {
			resolved.Trace = append(resolved.Trace, step)
		}
	}
	return resolved
}
