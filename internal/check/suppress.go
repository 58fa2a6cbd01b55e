package check

import (
	"fmt"
	"slices"
)

// A line is a position without its column.
type line struct {
	file   string
	number int
}

func (p Position) line() line { return line{p.File, p.Line} }

// suppress returns what the directives and the excluded files leave of the findings, and one more finding for each
// bad directive that the analyzer judges.
func (s *sifter) suppress(findings []Finding) (kept []Finding) {
	all := Acceptances(findings)
	for _, d := range s.imported {
		d.silence(all)
	}
	for _, d := range s.files.directives() {
		used := d.fault == nil && d.silence(all)
		if d.judge() != s.analyzer || used {
			continue
		}
		if d.fault == nil && s.on.Has(d.Check) && !s.mayBeNeeded(d.silencer) {
			d.fault = fmt.Errorf("the directive silences nothing, as %s is not reported on this line or the next; remove it", d.Check)
		}
		if d.fault != nil {
			kept = append(kept, Finding{
				Check: BadDirective, Position: d.Position, Function: d.function, Subject: string(d.Check), Message: d.fault.Error(),
			})
		}
	}
	for _, a := range all {
		s.acceptExcluded(a)
		if f, ok := a.Rest(); ok {
			kept = append(kept, f)
		}
	}
	return kept
}

// acceptExcluded keeps a finding from moving out of an excluded or generated file of the package into view.
func (s *sifter) acceptExcluded(a Acceptance) {
	for i, use := range a.Uses {
		excluded := use.Package == s.pass.Pkg.Path() && s.files[use.File] == nil
		if excluded && slices.ContainsFunc(a.Anchors, func(anchor Anchor) bool { return anchor.Position == use.Position }) {
			a.AcceptPart(i)
		}
	}
}

// silence applies the directive to the first of its lines that has something to silence, and reports whether one has.
func (d silencer) silence(all []Acceptance) bool {
	return slices.ContainsFunc(d.lines(), func(l line) bool { return silenceLine(all, d.Check, l) })
}

func silenceLine(all []Acceptance, id ID, l line) (found bool) {
	standsHere := func(a Acceptance) bool { return a.Check == id && a.line() == l }
	// A directive above one finding is not meant for the others about the same informer.
	forOneFinding := slices.ContainsFunc(all, standsHere)
	for _, a := range all {
		if standsHere(a) {
			a.AcceptAll()
			found = true
		}
		for i, use := range a.Uses {
			if a.Check == id && use.line() == l {
				a.AcceptPart(i)
				found = true
			}
		}
		for _, anchor := range a.Anchors {
			if anchor.Lent && forOneFinding {
				continue
			}
			if anchor.Check == id && anchor.line() == l {
				a.AcceptSubject(anchor.Subject)
				found = true
			}
		}
	}
	return found
}
