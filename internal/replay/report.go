package replay

import (
	"fmt"
	"slices"
	"strings"

	"github.com/startuplint/startuplint/internal/check"
	"github.com/startuplint/startuplint/internal/ir"
)

func position(fn *ir.Func, op *ir.Op) check.Position {
	return check.Position{File: fn.File, Line: int(op.Line), Column: int(op.Column)}
}

// Origin returns the step at which the program names what this one launches.
func (s *Step) Origin() *Step {
	if s.Site != nil {
		return s.Site
	}
	return s
}

// Position returns the step's place in the source.
func (s *Step) Position() check.Position {
	if s.Ref == last {
		s = s.Site
	}
	return position(s.Func(), s.Op())
}

// A Note is one line of a trace.
type Note struct {
	Step *Step
	Text string
}

// Note makes a line of a trace. A nil step makes one that is left out.
func (s *Step) Note(format string, args ...string) Note {
	for _, arg := range args {
		format = strings.Replace(format, "%s", arg, 1)
	}
	return Note{s, format}
}

// maxCallNotes bounds the calls that a trace shows between two events.
const maxCallNotes = 10

// Route describes the calls and launches among the steps.
func Route(steps Steps) []Note {
	var notes []Note
	for _, step := range steps {
		switch {
		case step.Callee == nil || step.Ref == entryRef:
		case step.Kind == Launch && step.Via == Event:
			notes = append(notes, step.Origin().Note("adds the event handler %s", step.Callee.Title()))
		case step.Kind == Launch && step.Via == Request:
			notes = append(notes, step.Note("serves requests with %s", step.Callee.Title()))
		case step.Kind == Launch:
			notes = append(notes, step.Origin().Note("launches %s", step.Callee.Title()))
		case step.Callee.Func.Name != step.Func().Name:
			notes = append(notes, step.Note("calls %s", step.Callee.Title()))
		}
	}
	if extra := len(notes) - maxCallNotes; extra > 0 {
		notes = slices.Delete(notes, maxCallNotes/2, maxCallNotes/2+extra)
	}
	return notes
}

// Title names a frame for a reader. A wrapper that only calls one declared function takes that function's name.
func (f *Frame) Title() string {
	for range maxNesting {
		wrapper := f.Func.Is(ir.Literal) || len(f.Callers) > 0 && f.Callers[0].Func() == f.Func || f.isEntry()
		calls := f.Steps.Of(Call)
		if !wrapper || len(calls) == 0 || f.Steps.Any(Is(Get, List, Write, Publish, Start)) || slices.ContainsFunc(calls, func(s *Step) bool { return s.Callee.Func != calls[0].Callee.Func }) {
			break
		}
		f = calls[0].Callee
	}
	if len(f.Callers) > 0 && f.Callers[0].Func() == f.Func && len(f.Steps) > 0 && f.Steps[0].Ref == f.Callers[0].Ref {
		return ir.ShortName(f.Steps[0].Op().Name) // a library's function in a go statement
	}
	if f.Func.Is(ir.Literal) {
		return "a function in " + ShortName(f.Func)
	}
	return ShortName(f.Func)
}

func (f *Frame) isEntry() bool { return len(f.Steps) > 0 && f.Steps[0].Ref == entryRef }

// ShortName returns a function's name without its receiver.
func ShortName(fn *ir.Func) string { return ir.ShortName(fn.Name) }

// A Finding is a mistake, before it is given to the package that is to report it.
type Finding struct {
	Check check.ID
	// At lists the places to report at, best first. The first that lies in the package under analysis is taken.
	At Steps
	// Cause is the step that identifies the mistake in whichever package it is seen.
	Cause            *Step
	Subject, Message string
	Trace            []Note
	// Edit, if set, describes a safe fix.
	Edit *Edit
}

// An Edit adds an argument to the call at a step: a field of the same struct as the field Beside among its arguments.
type Edit struct {
	Call          *Step
	Field, Beside string
}

// Upward lists a path's steps from the innermost out, for Finding.At.
func (p *Path) Upward() Steps {
	var steps Steps
	for ; p != nil; p = p.Up {
		steps = append(steps, p.Step.Origin(), p.Step)
	}
	return steps
}

func (f *Finding) key() string { return fmt.Sprint(f.Check, f.Cause.Position(), f.Subject) }

// marks returns the keys by which another package knows the mistake. With more of the program in view it may choose
// another check or another cause, but hardly both.
func (f *Finding) marks() []string {
	return []string{fmt.Sprint(f.Cause.Position(), f.Subject), fmt.Sprint(f.Check, f.At[0].Position(), f.Subject)}
}

// place returns the step to report at, or nil if the package has no part in the finding.
// Failing all of f.At, it is the nearest step of the package that leads to one of them.
func (w *World) place(f *Finding) *Step {
	seen := map[*Frame]bool{}
	for work := slices.Clone(f.At); len(work) > 0; work = work[1:] {
		switch step := work[0]; {
		case step == nil:
		case step.Ref != last && step.Func().Package == w.Package.Path && step.Position().Line > 0:
			return step
		case !seen[step.Frame]:
			seen[step.Frame] = true
			work = append(work, step.Frame.Callers...)
		}
	}
	return nil
}

func (f *Finding) resolve(at *Step) check.Finding {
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
