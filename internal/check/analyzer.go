package check

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/startuplint/startuplint/analyzers/settings"
)

// A Result is what one analyzer found in one package.
type Result struct {
	Findings []Finding
	// Hidden has the notes that the severity keeps from being reported. NewAnalyzer fills it.
	Hidden []Finding
	// Limits are the places where a limit on size or depth cut the analysis short.
	Limits []Step
	// Gaps are the places where a limit on size left a verdict unknown.
	Gaps []Gap
	// Things lists what the analyzer has judged. It may be nil. It costs time, and keeps the package's analysis in memory.
	Things func() []Thing
}

// A Suite makes a fresh set of analyzers, each built by NewAnalyzer. It is all that a driver knows of the engine.
type Suite func(settings.Settings) []*analysis.Analyzer

// Prerequisites returns the analyzers that the suite requires. They require none themselves, and take no settings.
func (s Suite) Prerequisites() (all []*analysis.Analyzer) {
	for _, a := range s(settings.Settings{}) {
		for _, required := range a.Requires {
			if !slices.Contains(all, required) {
				all = append(all, required)
			}
		}
	}
	return all
}

// NewAnalyzer returns an analyzer that reports what find returns, less the findings that are off, excluded,
// suppressed, below the severity, or in test or generated files. Its result is a *Result with the findings that it
// reported. Its flag "severity" outranks the settings.
//
// Find computes every check that the catalogue lists under name. It is not called if they are all off, or if the
// package has no file to report on. If it fails or panics, so does the pass, with an error.
func NewAnalyzer(name, doc string, s settings.Settings, requires []*analysis.Analyzer,
	find func(*analysis.Pass) (Result, error)) *analysis.Analyzer {
	a := &analysis.Analyzer{
		Name:       name,
		Doc:        doc,
		Requires:   requires,
		ResultType: reflect.TypeFor[*Result](),
		Run: func(pass *analysis.Pass) (any, error) {
			on, err := Select(s)
			if err != nil {
				return nil, err
			}
			files := reportableFiles(pass, s)
			var result Result
			if len(files) > 0 && on.anyOf(name) {
				if result, err = findSafely(pass, find); err != nil {
					return nil, err
				}
			}
			found := sift(result.Findings, name, on, files)
			result.Findings = nil
			for _, f := range found {
				if !on.Shows(f) {
					result.Hidden = append(result.Hidden, f)
					continue
				}
				result.Findings = append(result.Findings, f)
				pass.Report(files.diagnostic(pass.Fset, f))
			}
			return &result, nil
		},
	}
	a.Flags.StringVar(&s.Severity, "severity", s.Severity, "the least severity shown: error (the default) or note")
	return a
}

func findSafely(pass *analysis.Pass, find func(*analysis.Pass) (Result, error)) (_ Result, err error) {
	defer Recover(&err)
	return find(pass)
}

// sift returns the findings that are on and not silenced, in order and with their final messages.
func sift(found []Finding, analyzer string, on Selection, files sourceFiles) []Finding {
	kept := slices.DeleteFunc(slices.Clone(found), func(f Finding) bool { return !on.Has(f.Check) || files[f.File] == nil })
	kept = suppress(kept, files.directives(), analyzer, on)
	for i, f := range kept {
		kept[i].Message = fmt.Sprintf("%s (%s)", f.Message, f.Check)
		if f.Fix != nil && !files.editable(f.Fix) {
			kept[i].Fix = nil
		}
	}
	slices.SortStableFunc(kept, func(a, b Finding) int { return cmp.Or(Compare(a, b), cmp.Compare(a.Severity, b.Severity)) })
	return slices.CompactFunc(kept, func(a, b Finding) bool { return Compare(a, b) == 0 })
}
