// Package report turns what the checks find into findings, one for each edit, and into the map. It may import every
// other package of the engine.
package report

import (
	"fmt"
	"slices"
	"sync"

	"golang.org/x/tools/go/analysis"

	"github.com/startuplint/startuplint/analyzers/settings"
	"github.com/startuplint/startuplint/internal/check"
	"github.com/startuplint/startuplint/internal/ir"
	"github.com/startuplint/startuplint/internal/known"
	"github.com/startuplint/startuplint/internal/order"
	"github.com/startuplint/startuplint/internal/replay"
	"github.com/startuplint/startuplint/internal/summary"
	"github.com/startuplint/startuplint/internal/world"
)

// NewAnalyzer returns an analyzer that reports what find sees in each package's World.
func NewAnalyzer(name, doc string, s settings.Settings, find func(*order.Graph) []Finding) *analysis.Analyzer {
	declared := known.Declare(s.Launchers, s.Waits, s.Polls, s.Publishers)
	f := &finder{name: name, find: find, declared: declared, settings: fmt.Sprint(declared)}
	return check.NewAnalyzer(name, doc, s, []*analysis.Analyzer{summary.Analyzer}, f.run)
}

type finder struct {
	name     string
	find     func(*order.Graph) []Finding
	declared known.Declared
	// settings tells apart the caches of analyzers that declare different functions.
	settings string
}

// A sharedWorld is built by the first analyzer that needs it. Queries fill its caches, so they take turns.
type sharedWorld struct {
	sync.Mutex
	world *order.Graph
	err   error
}

func (f *finder) run(pass *analysis.Pass) (check.Result, error) {
	unit := pass.ResultOf[summary.Analyzer].(*summary.Unit)
	program, err := unit.Program()
	if err != nil {
		return check.Result{}, err
	}
	entry, _ := unit.Shared.LoadOrStore(f.settings, &sharedWorld{})
	shared := entry.(*sharedWorld)
	shared.Lock()
	defer shared.Unlock()
	if shared.world == nil && shared.err == nil {
		shared.world, shared.err = f.build(program)
	}
	if shared.err != nil {
		return check.Result{}, shared.err
	}
	w := shared.world
	findings := f.placed(w)
	w.Package.Derived().LoadOrStore(f.name+f.settings, keysOf(findings))

	result := check.Result{Limits: slices.Clone(w.Limits)}
	var own []Finding
	for _, finding := range findings {
		if seen, err := f.seenBelow(w, &finding); err != nil {
			return check.Result{}, err
		} else if !seen {
			own = append(own, finding)
		}
	}
	for _, finding := range merged(w, own) {
		resolved := finding.resolve(place(w, &finding))
		resolved.Fix = fix(pass, finding.Edit)
		result.Findings = append(result.Findings, resolved)
	}
	return result, nil
}

// placed returns one finding for each mistake in which the world's package has a part.
func (f *finder) placed(w *order.Graph) []Finding {
	seen := map[string]bool{}
	w.Refill()
	return slices.DeleteFunc(f.find(w), func(finding Finding) bool {
		at := place(w, &finding)
		if at == nil {
			return true
		}
		// Mistakes in other packages can meet at one place here, where a reader could not tell them apart.
		look := fmt.Sprint(at.Position(), finding.Message)
		if seen[finding.key()] || seen[look] {
			return true
		}
		seen[finding.key()], seen[look] = true, true
		return false
	})
}

func keysOf(findings []Finding) map[string]bool {
	keys := map[string]bool{}
	for _, finding := range findings {
		for _, mark := range finding.marks() {
			keys[mark] = true
		}
	}
	return keys
}

// seenBelow reports whether a dependency that has a part in the mistake can see all of it, and so reports it itself.
// That takes a replay of the dependency, which is cheaper than running the checks on every dependency in advance.
func (f *finder) seenBelow(w *order.Graph, finding *Finding) (bool, error) {
	asked := map[string]bool{w.Package.Path: true}
	involved := append(world.Steps{finding.Cause}, finding.At...)
	for _, step := range place(w, finding).Siblings() {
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
		keys, ok := cache.Load(f.name + f.settings)
		if !ok {
			theirs, err := f.build(w.Program.From(path))
			if err != nil {
				return false, err
			}
			keys, _ = cache.LoadOrStore(f.name+f.settings, keysOf(f.placed(theirs)))
		}
		if slices.ContainsFunc(finding.marks(), func(mark string) bool { return keys.(map[string]bool)[mark] }) {
			return true, nil
		}
	}
	return false, nil
}

func (f *finder) build(program *ir.Program) (*order.Graph, error) {
	w, err := replay.Build(program, f.declared)
	if err != nil {
		return nil, err
	}
	return order.New(w), nil
}
