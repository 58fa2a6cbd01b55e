package check

import (
	"cmp"
	"fmt"
	"slices"

	"golang.org/x/tools/go/analysis"
)

// A sifter turns what one analyzer found in one package into what the user is told.
type sifter struct {
	pass     *analysis.Pass
	analyzer string
	on       Selection
	files    sourceFiles
	imported []silencer
	things   func() []Thing
}

// sift returns the findings that are on and not silenced, in order and with their final messages.
func (s *sifter) sift(found []Finding) []Finding {
	found = joinEqual(found)
	shareAnchors(found, s.things)
	// Findings that are off take part, lest the directive that one of them needs be called stale.
	kept := slices.DeleteFunc(s.suppress(found), func(f Finding) bool { return !s.on.Has(f.Check) || s.files[f.File] == nil })
	for i := range kept {
		f := &kept[i]
		f.Message = fmt.Sprintf("%s (%s)", f.Message, f.Check)
		f.Uses = slices.Clone(f.Uses)
		for j, use := range f.Uses {
			if use.Message != "" {
				f.Uses[j].Message = fmt.Sprintf("%s (%s)", use.Message, f.Check)
			}
		}
		if f.Fix != nil && !s.files.editable(f.Fix) {
			f.Fix = nil
		}
	}
	slices.SortStableFunc(kept, Compare)
	return kept
}

// joinEqual makes one finding of those that a reader could not tell apart.
func joinEqual(found []Finding) (joined []Finding) {
	for _, f := range slices.SortedStableFunc(slices.Values(found), func(a, b Finding) int {
		return cmp.Or(Compare(a, b), cmp.Compare(a.Severity, b.Severity))
	}) {
		if len(joined) == 0 || Compare(joined[len(joined)-1], f) != 0 {
			joined = append(joined, f)
			continue
		}
		first := &joined[len(joined)-1]
		more := slices.DeleteFunc(slices.Clone(f.Uses), func(use Use) bool { return slices.Contains(first.Uses, use) })
		first.Uses, first.Anchors = slices.Concat(first.Uses, more), slices.Concat(first.Anchors, f.Anchors)
		slices.SortStableFunc(first.Uses, func(a, b Use) int { return cmp.Compare(a.Severity, b.Severity) })
	}
	return joined
}
