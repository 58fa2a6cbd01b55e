package baseline

import (
	"sync"

	"golang.org/x/tools/go/analysis"

	"github.com/startuplint/startuplint/analyzers/settings"
	"github.com/startuplint/startuplint/internal/check"
)

// Apply returns the suite's analyzers, changed to report only what the baseline in the settings lacks.
// It is for the drivers that see one package at a time.
func Apply(suite check.Suite, s settings.Settings) []*analysis.Analyzer {
	analyzers := suite(s)
	if s.Baseline == "" {
		return analyzers
	}
	// Most packages have no findings, and so no need of the file.
	read := sync.OnceValues(func() ([]Entry, error) { return Read(s.BaselineFile()) })
	for _, a := range analyzers {
		run := a.Run
		a.Run = func(pass *analysis.Pass) (any, error) {
			quiet := *pass
			quiet.Report = func(analysis.Diagnostic) {}
			answer, err := run(&quiet)
			if err != nil {
				return nil, err
			}
			return answer, reportFresh(pass, answer.(*check.Result), read)
		}
	}
	return analyzers
}

func reportFresh(pass *analysis.Pass, result *check.Result, read func() ([]Entry, error)) error {
	if len(result.Findings) == 0 {
		return nil
	}
	entries, err := read()
	if err != nil {
		return err
	}
	var fresh []check.Finding
	for _, a := range NewMatcher(entries).Match(pass.Pkg.Path(), result.All()) {
		if f, ok := a.Rest(); ok {
			fresh = append(fresh, f)
		}
	}
	result.Report(pass, fresh)
	return nil
}
