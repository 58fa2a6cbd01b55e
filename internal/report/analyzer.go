// Package report turns what the checks find into findings, one for each edit, and into the map. It may import every
// other package of the engine.
package report

import (
	"fmt"
	"sync"

	"golang.org/x/tools/go/analysis"

	"github.com/startuplint/startuplint/analyzers/settings"
	"github.com/startuplint/startuplint/internal/check"
	"github.com/startuplint/startuplint/internal/ir"
	"github.com/startuplint/startuplint/internal/known"
	"github.com/startuplint/startuplint/internal/order"
	"github.com/startuplint/startuplint/internal/repair"
	"github.com/startuplint/startuplint/internal/replay"
	"github.com/startuplint/startuplint/internal/summary"
)

// NewAnalyzer returns an analyzer that reports what find sees in each package's World.
func NewAnalyzer(name, doc string, s settings.Settings, find func(*order.Graph) Result) *analysis.Analyzer {
	declared := known.Declare(s.Launchers, s.Waits, s.Polls, s.Publishers)
	f := &finder{name: name, find: find, declared: declared, settings: fmt.Sprint(declared)}
	return check.NewAnalyzer(name, doc, s, []*analysis.Analyzer{summary.Analyzer}, f.run)
}

type finder struct {
	name     string
	find     func(*order.Graph) Result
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
	findings, found := f.placed(w)
	w.Package.Derived().LoadOrStore(f.name+f.settings, marksOf(findings))

	result := check.Result{Gaps: gapsOf(w, found.Things)}
	mapped := sync.OnceValue(func() []Thing { return found.allThings(w) })
	result.Things = func() []check.Thing {
		shared.Lock()
		defer shared.Unlock()
		return outlinesOf(mapped())
	}
	result.Timeline = func() check.Timeline {
		shared.Lock()
		defer shared.Unlock()
		return timelineOf(w.World, mapped())
	}
	var own []placed
	for _, finding := range findings {
		if seen, err := f.seenBelow(w, finding); err != nil {
			return check.Result{}, err
		} else if !seen {
			own = append(own, finding)
		}
	}
	editor := repair.NewEditor(pass)
	w.Refill() // Fixes have an allowance of their own.
	isSpare := w.Spare()
	for _, cause := range causesOf(own) {
		resolved := cause.resolve(w.World)
		if resolved.Severity == check.Error || isSpare() {
			resolved.Fix = cause.fix(w, editor)
		}
		result.Findings = append(result.Findings, resolved)
	}
	return result, nil
}

// placed runs the checks, and keeps the findings in which the world's package has a part.
func (f *finder) placed(w *order.Graph) (findings []placed, result Result) {
	if w.IsForTests() {
		return nil, Result{}
	}
	w.Refill()
	result = f.find(w)
	for i := range result.Findings {
		finding := &result.Findings[i]
		if at := place(w.World, finding.At); at != nil && !finding.isHarmless() {
			findings = append(findings, placed{finding, at})
		}
	}
	return findings, result
}

func (f *finder) build(program *ir.Program) (*order.Graph, error) {
	w, err := replay.Build(program, f.declared)
	if err != nil {
		return nil, err
	}
	return order.New(w), nil
}
