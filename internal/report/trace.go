package report

import (
	"slices"
	"strings"

	"github.com/startuplint/startuplint/internal/world"
)

// A Note is one line of a trace.
type Note struct {
	Step *world.Step
	Text string
}

// At makes a line of a trace. A nil step makes one that is left out.
func At(s *world.Step, format string, args ...string) Note {
	for _, arg := range args {
		format = strings.Replace(format, "%s", arg, 1)
	}
	return Note{s, format}
}

// maxCallNotes bounds the calls that a trace shows between two events.
const maxCallNotes = 10

// Route describes the calls and launches among the steps.
func Route(steps world.Steps) []Note {
	var notes []Note
	for _, step := range steps {
		switch {
		case step.Callee == nil || step.Ref == world.EntryRef:
		case step.Kind == world.Launch && step.Via == world.Event:
			notes = append(notes, At(step.Origin(), "adds the event handler %s", step.Callee.Title()))
		case step.Kind == world.Launch && step.Via == world.Request:
			notes = append(notes, At(step, "serves requests with %s", step.Callee.Title()))
		case step.Kind == world.Launch:
			notes = append(notes, At(step.Origin(), "launches %s", step.Callee.Title()))
		case step.Callee.Func.Name != step.Func().Name:
			notes = append(notes, At(step, "calls %s", step.Callee.Title()))
		}
	}
	if extra := len(notes) - maxCallNotes; extra > 0 {
		notes = slices.Delete(notes, maxCallNotes/2, maxCallNotes/2+extra)
	}
	return notes
}
