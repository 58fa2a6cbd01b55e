package report

import (
	"cmp"
	"slices"
	"strings"

	"github.com/startuplint/startuplint/internal/check"
	"github.com/startuplint/startuplint/internal/world"
)

// A placed finding knows its line in the package under analysis.
type placed struct {
	*Finding
	at *world.Step
}

// A cause is all that one edit puts right, the worst first.
type cause []placed

// causesOf groups findings by their check and line. A line that stands in for several in dependencies has a cause for each,
// and one line in a dependency has just one that stands in for it.
func causesOf(findings []placed) (causes []cause) {
	type key struct {
		check check.ID
		at    check.Position
		edit  string
	}
	type spoiled struct {
		key
		use check.Position
	}
	index, edits := map[key]int{}, map[spoiled]string{}
	standIns := map[key]*world.Step{}
	findings = slices.Clone(findings)
	slices.SortStableFunc(findings, func(a, b placed) int { return cmp.Compare(a.severity(), b.severity()) })
	for _, f := range findings {
		if edit := f.At.First(); edit != nil && edit != f.at && !edit.Outside() {
			remote := key{check: f.Check, at: edit.Position(), edit: f.Subject}
			if standIns[remote] == nil || edit.Frame != f.Cause.Frame || isShared(edit) {
				standIns[remote] = f.at
			}
			f.at = standIns[remote]
		}
		k := key{check: f.Check, at: f.at.Position()}
		use := spoiled{k, f.use().Position()}
		if edit, ok := edits[use]; ok {
			k.edit = edit // two ways to one use are one mistake
		} else if f.at != f.At.First() {
			_, k.edit, _ = strings.Cut(f.Message, "; ")
		}
		edits[use] = k.edit
		if _, ok := index[k]; !ok {
			index[k], causes = len(causes), append(causes, nil)
		}
		causes[index[k]] = append(causes[index[k]], f)
	}
	return causes
}

// isShared reports whether a line runs for several objects, as a framework's wait does. The edit is then not to that line,
// but to what each of its users gives it.
func isShared(edit *world.Step) bool {
	return slices.ContainsFunc(edit.Frame.World.FramesOf(edit.Func()), func(other *world.Frame) bool {
		waits := func(s *world.Step) bool { return s.Reaches(world.Is(world.WaitSync)) }
		return other != edit.Frame && other.At(edit.Ref).Any(waits)
	})
}

// resolve tells the story of the worst use, and lists the others.
func (c cause) resolve(w *world.World) check.Finding {
	worst := c[0]
	resolved := check.Finding{
		Check: worst.Check, Position: worst.at.Position(), Function: worst.at.Func().Name, Subject: worst.Subject,
		Message: shorten(worst.Message, worst.Check), Severity: worst.severity(), Harm: worst.Harm.Does, Trace: traceOf(worst.Trace),
	}
	type key struct {
		at      check.Position
		subject string
	}
	var subjects []string
	used, anchored := map[key]bool{}, map[key]bool{}
	for _, f := range c {
		if !slices.Contains(subjects, f.Subject) {
			subjects = append(subjects, f.Subject)
		}
		if at := placeOf(f.use()); !used[key{at.Position, f.Subject}] {
			used[key{at.Position, f.Subject}] = true
			resolved.Uses = append(resolved.Uses, check.Use{
				Place: at, Subject: f.Subject, Severity: f.severity(), Harm: f.Harm.Does, Message: shorten(f.Message, f.Check),
			})
		}
		if at := placeOf(cmp.Or(place(w, f.Formerly), f.at)); !anchored[key{at.Position, f.Subject}] {
			anchored[key{at.Position, f.Subject}] = true
			resolved.Anchors = append(resolved.Anchors, check.Anchor{Place: at, Check: f.Check, Subject: f.Subject})
		}
	}
	if len(subjects) > 1 && worst.Several != nil {
		resolved.Message = shorten(worst.Several(subjects), worst.Check)
	}
	return resolved
}
