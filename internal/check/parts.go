package check

import (
	"maps"
	"slices"
)

// Parts returns what a directive or a baseline can accept one by one: the uses or, for want of any, the finding itself
// as a use in the package that reports it.
func (f Finding) Parts(pkg string) []Use {
	if len(f.Uses) > 0 {
		return f.Uses
	}
	return []Use{{Place: Place{f.Position, pkg, f.Function}, Subject: f.Subject, Severity: f.Severity, Harm: f.Harm, Message: f.Message}}
}

// An Acceptance notes which parts of a finding are accepted.
type Acceptance struct {
	Finding
	accepted []bool
}

// Acceptances returns one for each finding, with nothing accepted yet.
func Acceptances(findings []Finding) []Acceptance {
	all := make([]Acceptance, len(findings))
	for i, f := range findings {
		all[i] = Acceptance{f, make([]bool, max(len(f.Uses), 1))}
	}
	return all
}

// AcceptPart accepts the element of Parts that has the index.
func (a Acceptance) AcceptPart(i int) { a.accepted[i] = true }

// AcceptAll accepts the whole finding.
func (a Acceptance) AcceptAll() {
	for i := range a.accepted {
		a.accepted[i] = true
	}
}

// AcceptSubject accepts what an anchor with the subject stands for.
func (a Acceptance) AcceptSubject(subject string) {
	for _, i := range a.partsOf(subject) {
		a.accepted[i] = true
	}
}

// HasAccepted reports whether AcceptSubject would change nothing.
func (a Acceptance) HasAccepted(subject string) bool {
	return !slices.ContainsFunc(a.partsOf(subject), func(i int) bool { return !a.accepted[i] })
}

func (a Acceptance) partsOf(subject string) []int {
	var all, own []int
	for i, part := range a.Parts("") {
		if all = append(all, i); part.Subject == subject {
			own = append(own, i)
		}
	}
	if len(own) == 0 {
		return all
	}
	return own
}

// Rest returns the finding as it is without the accepted uses, unless nothing is left of it.
func (a Acceptance) Rest() (_ Finding, ok bool) {
	f := a.Finding
	if !slices.Contains(a.accepted, true) {
		return f, true
	}
	f.Uses = nil
	for i, use := range a.Uses {
		if !a.accepted[i] {
			f.Uses = append(f.Uses, use)
		}
	}
	if len(f.Uses) == 0 {
		return Finding{}, false
	}
	worst := f.Uses[0]
	f.Severity, f.Harm = worst.Severity, worst.Harm
	if worst.Message != "" {
		f.Message = worst.Message
	}
	if worst.Position != a.Uses[0].Position {
		// Beyond the finding's own line, the trace leads to a use that is gone.
		own := slices.IndexFunc(f.Trace, func(s Step) bool { return s.File == f.File && s.Line == f.Line })
		f.Trace = append(slices.Clone(f.Trace[:own+1]), Step{worst.Position, "uses it too early"})
	}
	return f, true
}

// shareAnchors lends the anchors of each unsynced read to the other findings about the same informer. Format 1 knew one
// such finding for an informer, so whatever accepted it accepted all the reads.
func shareAnchors(findings []Finding, things func() []Thing) {
	readers := map[string][]int{}
	for i, f := range findings {
		for _, use := range f.Uses {
			if f.Check == UnsyncedRead && !slices.Contains(readers[use.Subject], i) {
				readers[use.Subject] = append(readers[use.Subject], i)
			}
		}
	}
	// Things are dear, so they are listed only if there is something to share.
	several := func(subject string) bool { return len(readers[subject]) > 1 }
	if !slices.ContainsFunc(slices.Collect(maps.Keys(readers)), several) {
		return
	}
	for _, thing := range things() {
		about := slices.DeleteFunc(slices.Clone(readers[thing.Subject]), func(i int) bool { return !findings[i].uses(thing) })
		var anchors []Anchor
		for _, i := range about {
			for _, anchor := range findings[i].Anchors {
				if anchor.Subject == thing.Subject && !anchor.Lent {
					anchors = append(anchors, anchor)
				}
			}
		}
		for _, i := range about {
			findings[i].borrow(anchors)
		}
	}
}

func (f *Finding) uses(thing Thing) bool {
	return slices.ContainsFunc(f.Uses, func(use Use) bool {
		return use.Subject == thing.Subject && slices.ContainsFunc(thing.Uses, func(u JudgedUse) bool {
			return u.Position == use.Position && u.Verdict == Early
		})
	})
}

func (f *Finding) borrow(anchors []Anchor) {
	for _, anchor := range anchors {
		if !slices.Contains(f.Anchors, anchor) {
			anchor.Lent = true
			f.Anchors = append(slices.Clip(f.Anchors), anchor)
		}
	}
}
