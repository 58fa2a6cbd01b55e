package standalone

import (
	"context"
	"errors"
	"fmt"
	"go/types"
	"os"
	"reflect"
	"sync"

	"golang.org/x/sync/semaphore"
	"golang.org/x/tools/go/analysis"

	"github.com/startuplint/startuplint/internal/check"
	"github.com/startuplint/startuplint/internal/load"
	"github.com/startuplint/startuplint/internal/summary"
)

// A driver is a go/analysis driver for just what the suite needs: one level of prerequisites, and package facts
// that pass by pointer to direct importers. x/tools' checker would hold every package's syntax until the end.
type driver struct {
	prerequisites []*analysis.Analyzer
	// states has an entry for each package with Bodies. The map does not change during the walk.
	states   map[*load.Package]*state
	progress *progress
	// mapping asks for every thing in full. Otherwise outlines of the caches do, to count the unknown ones.
	mapping bool
	// inAnalysis is weighted by the operations of the programs that are being checked.
	inAnalysis *semaphore.Weighted
}

// maxOpsInAnalysis bounds the programs that are checked at once, however many cores there are. A package of ten lines can
// replay all that it imports, so its own size says nothing of its memory. Any two fit.
const maxOpsInAnalysis = 300_000

// admit waits until there is room for the program of a package that has been summarized.
func (d *driver) admit(results map[*analysis.Analyzer]any) (leave func(), err error) {
	var share int64
	if unit, ok := results[summary.Analyzer].(*summary.Unit); ok {
		program, err := unit.Program()
		if err != nil {
			return nil, err
		}
		share = int64(min(program.Size(), maxOpsInAnalysis/2))
	}
	return func() { d.inAnalysis.Release(share) }, d.inAnalysis.Acquire(context.Background(), share)
}

// A state is written only while its package is visited, and read by importers afterwards.
type state struct {
	// setup is nil unless the package is named.
	setup *setup
	// visited tells the failure of an analyzer from a failure to load.
	visited bool
	// facts is empty if the package is cached. stored is nil without a cache.
	facts  facts
	stored *storedFacts
	// found has the hidden notes too.
	found  []finding
	gaps   []check.Gap
	things []check.Thing
	// launches are kept only for the map.
	launches []check.Event
}

// Visit implements load.Visitor.
func (d *driver) Visit(u *load.Unit) error {
	s := d.states[u.Package]
	s.visited = true
	visible, err := d.importedFacts(u.Package)
	if err != nil {
		return err
	}
	visible[u.Path] = s.facts
	if s.setup != nil {
		var unpacking sync.WaitGroup
		defer unpacking.Wait()
		unpacking.Go(func() { d.unpackAhead(u.Package) })
	}
	results := map[*analysis.Analyzer]any{}
	for _, a := range d.prerequisites {
		result, err := run(newPass(a, u, visible, nil))
		if err != nil {
			return err
		}
		results[a] = result
	}
	if s.setup == nil {
		return nil
	}
	leave, err := d.admit(results)
	if err != nil {
		return err
	}
	defer leave()
	found := make([]*check.Result, len(s.setup.analyzers))
	errs := make([]error, len(found))
	var all sync.WaitGroup
	for i, a := range s.setup.analyzers {
		all.Go(func() {
			var result any
			result, errs[i] = run(newPass(a, u, visible, results))
			found[i], _ = result.(*check.Result)
		})
	}
	all.Wait()
	for i, result := range found {
		if result == nil {
			continue
		}
		s.gaps = append(s.gaps, result.Gaps...)
		s.found = append(s.found, withSource(u, result.All())...)
		errs[i] = d.keepThings(s, s.setup.analyzers[i], result)
	}
	return errors.Join(errs...)
}

// keepThings must be called during the visit, or the package's whole analysis would stay in memory.
func (d *driver) keepThings(s *state, a *analysis.Analyzer, result *check.Result) (err error) {
	defer check.Recover(&err)
	switch {
	case result.Things == nil:
	case d.mapping:
		timeline := result.Timeline()
		s.things, s.launches = append(s.things, timeline.Things...), append(s.launches, timeline.Launches...)
	case a.Name == check.CacheAnalyzer:
		s.things = append(s.things, outlines(result.Things())...)
	}
	return nil
}

// Done implements load.Visitor.
func (d *driver) Done(*load.Package) { d.progress.advance() }

// Release implements load.Visitor.
func (d *driver) Release(p *load.Package) {
	if s := d.states[p]; s != nil {
		s.facts = nil
	}
}

func run(pass *analysis.Pass) (_ any, err error) {
	defer func() {
		if err != nil {
			err = fmt.Errorf("%s: %w", pass.Analyzer.Name, err)
		}
	}()
	defer check.Recover(&err)
	return pass.Analyzer.Run(pass)
}

func newPass(a *analysis.Analyzer, u *load.Unit, visible map[string]facts, results map[*analysis.Analyzer]any) *analysis.Pass {
	return &analysis.Pass{
		Analyzer:   a,
		Fset:       u.Fset,
		Files:      u.Files,
		Pkg:        u.Types,
		TypesInfo:  u.Info,
		TypesSizes: u.Sizes,
		Module:     &analysis.Module{Path: u.Module.Path, Version: u.Module.Version, GoVersion: u.Module.GoVersion},
		ResultOf:   results,
		Report:     func(analysis.Diagnostic) {}, // The result holds the findings in a richer form.
		ReadFile: func(name string) ([]byte, error) {
			if source, ok := u.Sources[name]; ok {
				return source, nil
			}
			return nil, &os.PathError{Op: "read", Path: name, Err: os.ErrPermission}
		},
		ExportPackageFact: func(fact analysis.Fact) { visible[u.Path][reflect.TypeOf(fact)] = fact },
		ImportPackageFact: func(pkg *types.Package, into analysis.Fact) bool {
			fact := visible[pkg.Path()][reflect.TypeOf(into)]
			if fact != nil {
				reflect.ValueOf(into).Elem().Set(reflect.ValueOf(fact).Elem())
			}
			return fact != nil
		},
	}
}
