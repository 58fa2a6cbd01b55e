package report

import (
	"slices"
	"strings"

	"github.com/startuplint/startuplint/internal/check"
	"github.com/startuplint/startuplint/internal/world"
)

// A Note is one line of a trace.
type Note struct {
	Step *world.Step
	Text string
	// spare is how readily the line is left out of a long trace.
	spare spareness
}

type spareness uint8

const (
	essential spareness = iota
	spareLaunch
	spareCall
)

// At makes a line of a trace. A nil step makes one that is left out.
func At(s *world.Step, format string, args ...string) Note {
	for _, arg := range args {
		format = strings.Replace(format, "%s", arg, 1)
	}
	return Note{Step: s, Text: format}
}

// Route describes the calls and launches among the steps.
func Route(steps world.Steps) (notes []Note) {
	for _, step := range steps {
		switch {
		case step.Callee == nil || step.Ref == world.EntryRef:
		case step.Kind == world.Launch && step.Via == world.Event:
			notes = append(notes, Note{step.Origin(), "adds the event handler " + step.Callee.Title(), spareLaunch})
		case step.Kind == world.Launch && step.Via == world.Request:
			notes = append(notes, Note{step, "serves requests with " + step.Callee.Title(), spareLaunch})
		case step.Kind == world.Launch:
			notes = append(notes, Note{step.Origin(), "launches " + step.Callee.Title(), spareLaunch})
		case step.Callee.Func.Name != step.Func().Name:
			notes = append(notes, Note{step, "calls " + step.Callee.Title(), spareCall})
		}
	}
	return notes
}

// maxTrace bounds the lines of a trace, unless more than that are essential.
const maxTrace = 8

// traceOf drops repeated lines, and then the calls and launches nearest to the middle of their runs.
func traceOf(notes []Note) (trace []check.Step) {
	var kept []Note
	seen := map[check.Step]bool{}
	for _, note := range notes {
		if note.Step != nil && note.Step.Position().Line > 0 && !seen[note.line()] {
			seen[note.line()], kept = true, append(kept, note)
		}
	}
	kept = thinned(kept)
	for len(kept) > maxTrace {
		i := leastTelling(kept)
		if kept[i].spare == essential {
			break
		}
		kept = slices.Delete(kept, i, i+1)
	}
	for _, note := range kept {
		trace = append(trace, note.line())
	}
	return trace
}

func (n Note) line() check.Step { return check.Step{Position: n.Step.Position(), Note: n.Text} }

// thinned drops the middle of each very long run of calls, which spares ranking them.
func thinned(notes []Note) (kept []Note) {
	const margin = 2 * maxTrace
	isNoCall := func(note Note) bool { return note.spare != spareCall }
	for i, note := range notes {
		if i < margin || i+margin >= len(notes) || slices.ContainsFunc(notes[i-margin:i+margin], isNoCall) {
			kept = append(kept, note)
		}
	}
	return kept
}

// leastTelling prefers to lose a call, one in a file that the trace shows anyway, and one far from an essential line.
func leastTelling(notes []Note) (least int) {
	files := map[string]int{}
	for _, note := range notes {
		files[note.Step.Func().File]++
	}
	rank := func(i int) []int {
		distance := len(notes)
		for j, other := range notes {
			if other.spare == essential {
				distance = min(distance, max(i-j, j-i))
			}
		}
		return []int{int(notes[i].spare), min(files[notes[i].Step.Func().File], 2), distance}
	}
	best := rank(0)
	for i := range notes {
		if r := rank(i); slices.Compare(r, best) > 0 {
			least, best = i, r
		}
	}
	return least
}
