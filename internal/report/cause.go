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

// causesOf groups findings by their check and line. A line that stands in for several in dependencies has a cause for each.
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
	for _, f := range findings {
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
	for _, c := range causes {
		slices.SortStableFunc(c, func(a, b placed) int { return cmp.Compare(a.severity(), b.severity()) })
	}
	return causes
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
