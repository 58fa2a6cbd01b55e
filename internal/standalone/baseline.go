package standalone

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/startuplint/startuplint/internal/baseline"
	"github.com/startuplint/startuplint/internal/check"
	"github.com/startuplint/startuplint/internal/output"
)

// checkBaselineTarget refuses a file that -write-baseline would not write, before the run has taken any time.
func checkBaselineTarget(file string) error {
	info, err := os.Stat(file)
	if isFolder := err == nil && info.IsDir(); isFolder || filepath.Base(file) == "..." {
		return errors.New("-write-baseline takes the name of a file, before the packages")
	}
	_, err = baseline.ReadForUpdate(file)
	return err
}

// applyBaselines drops what is accepted, and mentions the entries that are no longer needed. Each module can have a
// baseline of its own.
func (c Command) applyBaselines(o options, s *survey) {
	matchers := map[string]*baseline.Matcher{}
	for _, state := range s.states {
		if setup := state.setup; setup != nil && setup.baseline != "" && matchers[setup.baseline] == nil {
			matchers[setup.baseline] = baseline.NewMatcher(setup.accepted)
		}
	}
	if len(matchers) == 0 {
		return
	}
	var fresh []finding
	for _, found := range byPackage(s.found) {
		fresh = append(fresh, unaccepted(matchers[found[0].setup.baseline], found)...)
	}
	if o.verbose {
		c.say("the baseline hides %s", count(len(s.found)-len(fresh), "finding", "findings"))
	}
	slices.SortStableFunc(fresh, compareFindings)
	s.found = fresh
	covered := s.coverage()
	for _, file := range slices.Sorted(maps.Keys(matchers)) {
		c.sayStale(output.Relative(o.dir, file), matchers[file], covered)
	}
}

// unaccepted returns what m leaves of the findings of one package. A nil m leaves all.
func unaccepted(m *baseline.Matcher, found []finding) (fresh []finding) {
	if m == nil {
		return found
	}
	plain := make([]check.Finding, len(found))
	for i, f := range found {
		plain[i] = f.Finding.Finding
	}
	for i, a := range m.Match(found[0].pkg, plain) {
		if rest, ok := a.Rest(); ok {
			f := found[i]
			f.Finding.Finding = rest
			fresh = append(fresh, f)
		}
	}
	return fresh
}

func byPackage(found []finding) map[string][]finding {
	groups := map[string][]finding{}
	for _, f := range found {
		groups[f.pkg] = append(groups[f.pkg], f)
	}
	return groups
}

func (c Command) sayStale(name string, m *baseline.Matcher, covered coverage) {
	var stale []string
	for _, left := range m.Leftovers() {
		if _, keep := covered.unjudged(left); !keep && !left.Needed {
			stale = append(stale, strings.TrimSpace(fmt.Sprintf("%s/%s: %s %s", left.Package, left.File, left.Check, left.Function)))
		}
	}
	if len(stale) > 0 {
		c.say("%s: %s a finding; -write-baseline drops what is stale:\n%s", name,
			count(len(stale), "entry no longer matches", "entries no longer match"), strings.Join(stale, "\n"))
	}
}

// writeBaseline accepts all findings, notes included, unless the run failed. It keeps what the run could not judge of
// the earlier entries, so that runs over some packages, modules or platforms add up.
func (c Command) writeBaseline(o options, s *survey) {
	name := output.Relative(o.dir, o.writeBaseline)
	if len(s.errors) > 0 {
		s.errors = append(s.errors, name+" was not written, because the run is incomplete")
		return
	}
	var entries, kept []baseline.Entry
	source, covered := baseline.Source{}, s.coverage()
	for _, f := range s.found {
		entries = append(entries, source.Entry(f.pkg, f.Finding.Finding))
	}
	err := baseline.Update(o.writeBaseline, func(earlier []baseline.Entry) []baseline.Entry {
		m := baseline.NewMatcher(earlier)
		for _, found := range byPackage(s.found) {
			unaccepted(m, found)
		}
		for _, left := range m.Leftovers() {
			if e, keep := covered.unjudged(left); keep {
				kept = append(kept, e)
			}
		}
		return slices.Concat(entries, kept)
	})
	if err != nil {
		s.errors = append(s.errors, err.Error())
		return
	}
	c.say("wrote %s to %s", count(len(entries), "finding", "findings"), name)
	if len(kept) > 0 {
		c.say("kept %s that this run could not judge", count(len(kept), "entry", "entries"))
	}
	s.found = nil
}
