package check

import (
	"reflect"
	"slices"
	"sync"

	"golang.org/x/tools/go/analysis"

	"github.com/startuplint/startuplint/analyzers/settings"
)

// A Result is what one analyzer found in one package.
type Result struct {
	Findings []Finding
	// Hidden has the notes that the severity keeps from being reported. NewAnalyzer fills it.
	Hidden []Finding
	// Gaps are the places where a limit on size left a verdict unknown.
	Gaps []Gap
	// Things lists what the analyzer has judged. It may be nil. It costs time, and keeps the package's analysis in memory.
	Things func() []Thing
	// Timeline is like Things, and adds all that a picture needs. It is set if Things is.
	Timeline func() Timeline

	on Selection
}

// All returns the findings with the hidden notes, in order.
func (r *Result) All() []Finding {
	return slices.SortedStableFunc(slices.Values(slices.Concat(r.Findings, r.Hidden)), Compare)
}

// Report makes found the result's findings, and reports those that are severe enough.
func (r *Result) Report(pass *analysis.Pass, found []Finding) {
	r.Findings, r.Hidden = nil, nil
	files := filesOf(pass)
	for _, f := range found {
		if !r.on.Shows(f) {
			r.Hidden = append(r.Hidden, f)
			continue
		}
		r.Findings = append(r.Findings, f)
		pass.Report(files.diagnostic(pass.Fset, f))
	}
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
		Requires:   append(slices.Clip(requires), importedDirectives),
		ResultType: reflect.TypeFor[*Result](),
		Run: func(pass *analysis.Pass) (_ any, err error) {
			defer Recover(&err)
			return run(pass, name, s, find)
		},
	}
	a.Flags.StringVar(&s.Severity, "severity", s.Severity, "the least severity shown: error (the default) or note")
	return a
}

func run(pass *analysis.Pass, name string, s settings.Settings, find func(*analysis.Pass) (Result, error)) (*Result, error) {
	on, err := Select(s)
	if err != nil {
		return nil, err
	}
	files := reportableFiles(pass, s)
	var result Result
	if len(files) > 0 && on.anyOf(name) {
		if result, err = find(pass); err != nil {
			return nil, err
		}
	}
	things := func() []Thing { return nil }
	if result.Things != nil {
		result.Things = sync.OnceValue(result.Things)
		things = result.Things
	}
	imported, _ := pass.ResultOf[importedDirectives].([]silencer)
	sifter := sifter{pass: pass, analyzer: name, on: on, files: files, imported: imported, things: things}
	result.on = on
	result.Report(pass, sifter.sift(result.Findings))
	return &result, nil
}
