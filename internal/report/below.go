package report

import (
	"slices"

	"github.com/startuplint/startuplint/internal/check"
	"github.com/startuplint/startuplint/internal/harm"
	"github.com/startuplint/startuplint/internal/order"
	"github.com/startuplint/startuplint/internal/world"
)

// A mark is a key by which one package knows a mistake that another reports. With more of the program in view a package
// may choose another check or another line, but hardly both.
type mark struct {
	check        check.ID
	subject      string
	cause, place check.Position
}

// marks holds those of all that a package reports, each with its worst harm.
type marks map[mark]harm.Level

func marksOf(findings []placed) marks {
	all := marks{}
	for _, f := range findings {
		// A check that may be off stands for no other.
		var only check.ID
		if entry, _ := check.Lookup(f.Check); entry.OptIn {
			only = f.Check
		}
		for _, m := range []mark{
			{check: only, subject: f.Subject, cause: f.Cause.Position()},
			{check: f.Check, subject: f.Subject, place: f.use().Position()},
			{check: only, subject: f.Subject, cause: f.at.Position(), place: f.use().Position()},
		} {
			all[m] = max(all[m], f.Harm.Level, harm.Heals)
		}
	}
	return all
}

// has reports whether a mistake is among the marked ones. A use that is reached by a path of its own is a mistake of its
// own, and a note does not stand for the error that only a caller's code makes of it.
func (all marks) has(f *Finding) bool {
	marked := func(m mark) bool {
		own := m
		own.check = f.Check
		return max(all[m], all[own]) >= max(f.Harm.Level, harm.Heals)
	}
	if marked(mark{subject: f.Subject, cause: f.Cause.Position()}) {
		return true
	}
	if f.Path == nil {
		return marked(mark{check: f.Check, subject: f.Subject, place: f.use().Position()})
	}
	return slices.Concat(f.At, f.Path.Upward()).Any(func(step *world.Step) bool {
		return step != nil && marked(mark{subject: f.Subject, cause: step.Position(), place: f.use().Position()})
	})
}

// seenBelow reports whether a dependency that has a part in the mistake can see all of it, and so reports it itself.
// That takes a replay of the dependency, which is cheaper than running the checks on every dependency in advance.
func (f *finder) seenBelow(w *order.Graph, finding placed) (bool, error) {
	asked := map[string]bool{w.Package.Path: true}
	involved := append(world.Steps{finding.Cause, finding.Use}, finding.At...)
	for _, step := range finding.at.Siblings() {
		if step.Callee != nil && len(step.Callee.Steps) > 0 {
			involved = append(involved, step.Callee.Steps[0])
		}
	}
	for _, step := range involved {
		if step == nil || asked[step.Func().Package] {
			continue
		}
		path := step.Func().Package
		asked[path] = true
		cache := w.Program.Package(path).Derived()
		theirs, ok := cache.Load(f.name + f.settings)
		if !ok {
			below, err := f.build(w.Program.From(path))
			if err != nil {
				return false, err
			}
			findings, _ := f.placed(below)
			theirs, _ = cache.LoadOrStore(f.name+f.settings, marksOf(findings))
		}
		if theirs.(marks).has(finding.Finding) {
			return true, nil
		}
	}
	return false, nil
}
