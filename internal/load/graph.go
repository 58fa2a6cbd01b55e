// Package load type-checks packages from source, on all cores, and compiles nothing.
//
// It reads function bodies only where its caller wants them, and keeps no syntax once a package has been visited.
// Of this module it imports only check, for faults, and summary, for the rule that says which bodies matter.
package load

import (
	"context"
	"errors"
	"fmt"
	"go/types"
	"iter"
	"maps"
	"slices"
	"sync/atomic"

	"github.com/startuplint/startuplint/internal/ir"
	"github.com/startuplint/startuplint/internal/summary"
)

// A Config says what to load, as the arguments of a go command would.
type Config struct {
	// Dir is the absolute path of the working directory.
	Dir      string
	Tags     string
	Patterns []string
}

// A Graph holds the named packages and all that they import.
type Graph struct {
	// Packages lists each package after its imports.
	Packages []*Package
	// Unmatched has an error for each pattern that matches no package.
	Unmatched []error

	config Config
	sizes  types.Sizes
}

// A Package is a node of a Graph.
type Package struct {
	Path string
	Dir  string
	// Module is the zero value for the standard library.
	Module Module
	// Named marks a package that a pattern matches.
	Named bool
	// Bodies marks a named package, or one whose summaries the analysis of a named package can read.
	Bodies bool
	// IgnoredFiles holds the base names of the Go files that build constraints leave out.
	IgnoredFiles []string
	// Errors say why the package does not load, or why visiting it failed. They are complete once Walk returns.
	Errors []error

	origin   ir.Origin
	standard bool
	files    []string
	// imports is keyed by the path as the source spells it.
	imports map[string]*Package
	// fakeC says that files import "C" and have not been through cgo.
	fakeC bool

	// broken is the path of a package that does not load: this one, or one that it imports at any depth.
	broken string

	done chan struct{}
	// types is nil if the package has no source, and again once no importer is left to check.
	types   *types.Package
	waiting atomic.Int32
}

// List asks the go command for the packages. It fails only if there is nothing to go on with.
func List(ctx context.Context, config Config) (*Graph, error) {
	env, err := config.environment(ctx)
	if err != nil {
		return nil, err
	}
	all, unmatched, err := config.list(ctx, []string{"-deps", "-json=" + listedFields}, config.Patterns)
	if env.outsideModule() && !slices.ContainsFunc(all, func(l listed) bool { return !l.DepOnly && l.Error == nil }) {
		return nil, fmt.Errorf("%s is not in a Go module: there is no go.mod in it or above it", config.Dir)
	}
	if err != nil {
		return nil, err
	}
	if len(all) == 0 && len(unmatched) == 0 {
		return nil, errors.New("no packages to analyze")
	}
	g := &Graph{Unmatched: unmatched, config: config, sizes: types.SizesFor("gc", env.GOARCH)}
	byPath := make(map[string]*Package, len(all))
	for _, l := range all {
		p := newPackage(l, byPath)
		if err := l.problem(config.Dir); err != nil {
			p.Errors = append(p.Errors, err)
		}
		g.Packages, byPath[p.Path] = append(g.Packages, p), p
	}
	for _, p := range slices.Backward(g.Packages) {
		for _, imported := range p.imports {
			imported.Bodies = imported.Bodies || p.Bodies && summary.Uses(p.origin, imported.origin)
		}
	}
	return g, nil
}

// newPackage links the package to those listed before it. That leaves out the edge that closes an import cycle.
func newPackage(l listed, earlier map[string]*Package) *Package {
	p := &Package{
		Path: l.ImportPath, Dir: l.Dir, Named: !l.DepOnly, Bodies: !l.DepOnly, IgnoredFiles: l.IgnoredGoFiles,
		standard: l.Standard, fakeC: len(l.CgoFiles) > 0, imports: map[string]*Package{}, done: make(chan struct{}),
	}
	if l.Module != nil {
		p.Module = *l.Module
	}
	p.origin = ir.Origin{Path: p.Path, Module: p.Module.Path, Version: p.Module.Version, Imports: l.Imports}
	p.setFiles(slices.Concat(l.GoFiles, l.CgoFiles))
	link := func(spelled, path string) {
		if imported := earlier[path]; imported != nil && p.imports[spelled] == nil {
			p.imports[spelled] = imported
			imported.waiting.Add(1)
		}
	}
	for spelled, path := range l.ImportMap {
		link(spelled, path)
	}
	for _, path := range l.Imports {
		link(path, path)
	}
	if p.fakeC {
		for _, path := range cgoImports {
			link(path, path)
		}
	}
	return p
}

func (p *Package) setFiles(names []string) {
	p.files = nil
	for _, name := range names {
		p.files = append(p.files, inFolder(p.Dir, name))
	}
}

// Imports returns the packages that p imports directly, in no particular order.
func (p *Package) Imports() iter.Seq[*Package] { return maps.Values(p.imports) }
