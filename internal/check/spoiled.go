package check

import (
	"slices"
	"strings"
)

// SpoiledBy returns the early uses of the thing that a finding is about, each on the path that is most like its trace.
func (t *Thing) SpoiledBy(f *Finding) []JudgedUse {
	if t.Verdict != Early {
		return nil
	}
	named := f.Subject == t.Subject || slices.ContainsFunc(f.Uses, func(u Use) bool { return u.Subject == t.Subject })
	traced := f.passes(t.Position)
	var early, spoiled []JudgedUse
	for _, use := range t.Uses {
		if use.Verdict != Early {
			continue
		}
		early = append(early, use)
		if listed := f.lists(use.Position); listed && (named || traced) || use.quotes(f) {
			spoiled = append(spoiled, use)
		}
	}
	if spoiled == nil && named && traced {
		// The finding is about the thing as a whole, as when nothing starts it.
		spoiled = early
	}
	for i, use := range spoiled {
		spoiled[i] = slices.MaxFunc(use.Paths(), func(a, b JudgedUse) int { return a.likeness(f) - b.likeness(f) })
	}
	return spoiled
}

// Halves splits the message into what goes wrong and the edit.
func (f *Finding) Halves() (wrong, edit string) {
	wrong, edit, _ = strings.Cut(strings.TrimSuffix(f.Message, " ("+string(f.Check)+")"), "; ")
	return wrong, edit
}

func (f *Finding) passes(at Position) bool {
	return f.Position == at || slices.ContainsFunc(f.Trace, func(s Step) bool { return s.Position == at })
}

func (f *Finding) lists(at Position) bool {
	return slices.ContainsFunc(f.Uses, func(u Use) bool { return u.Position == at })
}

// quotes reports whether the use lies behind a wait, and is early only for the reason that the finding gives.
func (u JudgedUse) quotes(f *Finding) bool {
	wrong, _ := f.Halves()
	return f.passes(u.Missing.Position) && strings.HasPrefix(u.Reason, strings.TrimSuffix(wrong, "…"))
}

// likeness counts what the use's path shares with a finding. The line to edit outweighs the whole trace.
func (u JudgedUse) likeness(f *Finding) (shared int) {
	passes := func(at Position) bool {
		return slices.ContainsFunc(u.Route, func(hop Hop) bool { return hop.Position == at })
	}
	for _, step := range f.Trace {
		if passes(step.Position) {
			shared++
		}
	}
	if u.Missing.Position == f.Position || passes(f.Position) {
		shared += len(f.Trace) + 1
	}
	return shared
}
