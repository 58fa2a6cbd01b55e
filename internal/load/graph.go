// Package load type-checks packages from source, on all cores, and compiles nothing.
//
// It reads function bodies only where its caller wants them. Of a finished package it keeps only the export data, and
// with a cache it passes over each package whose inputs are those of an earlier run.
// Of this module it imports cache, exportdata, interrupt, check, and ir and summary for the rule that says which bodies matter.
package load

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"maps"
	"slices"
	"sync"

	"github.com/startuplint/startuplint/internal/ir"
	"github.com/startuplint/startuplint/internal/summary"
)

// A Config says what to load, as the arguments of a go command would.
type Config struct {
	// Dir is the absolute path of the working directory.
	Dir      string
	Tags     string
	Patterns []string
	// AllModules makes a pattern such as ./... go on into the modules below its folder, where the go command stops.
	AllModules bool
	// Excludes, if set, is asked of the go.mod of each such module. One that it excludes is neither loaded nor LeftOut.
	Excludes func(file string) bool
}

// A Graph holds the named packages and all that they import.
type Graph struct {
	// Packages lists each package after its imports. A path recurs if several modules were listed.
	Packages []*Package
	// Unmatched has an error for each pattern that matches no package, and each module that cannot be listed.
	Unmatched []error
	// LeftOut has the folders of the modules that lie under a pattern, and that it does not match.
	LeftOut []string

	config Config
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
	// Cached tells, once Walk returns, that the package was taken from the cache.
	Cached bool

	project  *project
	origin   ir.Origin
	standard bool
	// files are the Go files, and cFiles the other files that cgo can read.
	files, cFiles []string
	// imports is keyed by the path as the source spells it.
	imports map[string]*Package
	// fakeC says that files import "C" and have not been through cgo.
	fakeC bool
	// usedByBody marks a direct import of a package with Bodies.
	usedByBody bool

	// broken is the path of a package that does not load: this one, or one that it imports at any depth.
	broken  string
	exports exports
}

// List asks the go command for the packages. It fails only if there is nothing to go on with.
func List(ctx context.Context, config Config) (*Graph, error) {
	var nested []string
	var searching sync.WaitGroup
	searching.Go(func() { nested = config.modulesBelow() })
	g := &Graph{config: config}
	top := &project{dir: config.Dir, tags: config.Tags, patterns: config.Patterns}
	err := g.add(ctx, top)
	searching.Wait()
	g.LeftOut = slices.DeleteFunc(nested, func(dir string) bool { return top.isIn(dir) || g.names(dir) })
	if config.AllModules && len(g.LeftOut) > 0 {
		err = g.addLeftOut(ctx, top, err)
	}
	switch {
	case errors.Is(err, errNoModule) && len(g.LeftOut) > 0:
		return nil, fmt.Errorf("%w; -all-modules checks the modules below it", err)
	case err != nil:
		return nil, err
	case len(g.Packages) == 0 && len(g.Unmatched) == 0:
		return nil, errors.New("no packages to analyze")
	}
	return g, nil
}

var errNoModule = errors.New("there is no go.mod in it or above it")

// add lists the packages of one project.
func (g *Graph) add(ctx context.Context, proj *project) error {
	var envErr error
	var asking sync.WaitGroup
	asking.Go(func() { envErr = proj.readEnvironment(ctx) })
	all, unmatched, err := proj.list(ctx, []string{"-deps", "-json=" + listedFields}, proj.patterns, nil)
	if asking.Wait(); envErr != nil {
		return envErr
	}
	if proj.env.outsideModule() && !slices.ContainsFunc(all, func(l listed) bool { return !l.DepOnly && l.Error == nil }) {
		return fmt.Errorf("%s is not in a Go module: %w", proj.dir, errNoModule)
	}
	if err != nil {
		return err
	}
	proj.packages = make(map[string]*Package, len(all))
	for _, l := range all {
		p := proj.newPackage(l)
		g.Packages, proj.packages[p.Path] = append(g.Packages, p), p
	}
	for _, l := range slices.Backward(all) {
		p := proj.packages[l.ImportPath]
		for imported := range p.Imports() {
			imported.usedByBody = imported.usedByBody || p.Bodies
			if p.Bodies && summary.Uses(p.origin, imported.origin) {
				imported.Bodies = true
			}
		}
	}
	g.Unmatched = append(g.Unmatched, unmatched...)
	return nil
}

// newPackage links the package to those listed before it. That leaves out the edge that closes an import cycle.
func (proj *project) newPackage(l listed) *Package {
	p := &Package{
		Path: l.ImportPath, Dir: l.Dir, Named: !l.DepOnly, Bodies: !l.DepOnly, IgnoredFiles: l.IgnoredGoFiles,
		project: proj, standard: l.Standard, fakeC: len(l.CgoFiles) > 0, imports: make(map[string]*Package, len(l.Imports)),
	}
	if l.Module != nil {
		p.Module = *l.Module
	}
	if err := l.problem(proj.dir); err != nil {
		p.Errors = append(p.Errors, err)
	}
	p.origin = ir.Origin{Path: p.Path, Module: p.Module.Path, Version: p.Module.Version, Imports: l.Imports}
	p.files = p.paths(l.GoFiles, l.CgoFiles)
	link := func(spelled, path string) {
		if imported := proj.packages[path]; imported != nil && p.imports[spelled] == nil {
			p.imports[spelled] = imported
		}
	}
	for spelled, path := range l.ImportMap {
		link(spelled, path)
	}
	for _, path := range l.Imports {
		link(path, path)
	}
	if p.fakeC {
		p.cFiles = p.paths(l.HFiles, l.CFiles)
		for _, path := range cgoImports {
			link(path, path)
		}
	}
	return p
}

func (p *Package) paths(names ...[]string) []string {
	paths := slices.Concat(names...)
	for i, name := range paths {
		paths[i] = inFolder(p.Dir, name)
	}
	return paths
}

// Imports returns the packages that p imports directly, in no particular order.
func (p *Package) Imports() iter.Seq[*Package] { return maps.Values(p.imports) }
