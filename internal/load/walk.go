package load

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"go/types"
	"os"
	"runtime"
	"slices"
	"sync"

	"github.com/startuplint/startuplint/internal/check"
)

// defaultGoVersion is what the go command assumes of a module that states none.
const defaultGoVersion = "1.16"

// A Unit is a package that type-checks, with its function bodies.
type Unit struct {
	*Package
	Fset  *token.FileSet
	Files []*ast.File
	// Sources holds what was parsed, by file name.
	Sources map[string][]byte
	Types   *types.Package
	Info    *types.Info
	Sizes   types.Sizes
}

// A Visitor follows a Walk. Its methods are called concurrently, but for each package only after its imports.
type Visitor interface {
	// Visit is called for each package that has Bodies set and no errors. An error or a panic joins the package's Errors.
	Visit(*Unit) error
	// Done is called for every package.
	Done(*Package)
}

// Walk type-checks every package, once. One with errors still lends its declarations to its importers.
func (g *Graph) Walk(ctx context.Context, v Visitor) error {
	if err := g.translateCgo(ctx); err != nil {
		return err
	}
	w := walker{fset: token.NewFileSet(), sizes: g.sizes, visitor: v, parsing: newLimit()}
	// A package is parsed only once it can be checked, so that no more syntax is held than the cores can work on.
	checking := newLimit()
	var all sync.WaitGroup
	for _, p := range g.Packages {
		all.Go(func() {
			defer close(p.done)
			for imported := range p.Imports() {
				<-imported.done
			}
			checking.run(func() {
				if ctx.Err() != nil {
					return
				}
				if err := w.process(p); err != nil {
					p.Errors = append(p.Errors, err)
				}
			})
			p.release()
			v.Done(p)
		})
	}
	all.Wait()
	return ctx.Err()
}

// release drops the types that no package is waiting for, so that those of a finished program can be collected.
func (p *Package) release() {
	for imported := range p.Imports() {
		if imported.waiting.Add(-1) == 0 {
			imported.types = nil
		}
	}
	if p.waiting.Load() == 0 {
		p.types = nil
	}
}

// A limit lets as many functions run at once as there are cores.
type limit chan struct{}

func newLimit() limit { return make(limit, runtime.GOMAXPROCS(0)) }

func (l limit) run(f func()) {
	l <- struct{}{}
	defer func() { <-l }()
	f()
}

type walker struct {
	fset    *token.FileSet
	sizes   types.Sizes
	visitor Visitor
	parsing limit
}

func (w walker) process(p *Package) (err error) {
	defer check.Recover(&err)
	if p.Path == "unsafe" {
		p.types = types.Unsafe
		return nil
	}
	if len(p.files) == 0 {
		return nil
	}
	u := &Unit{Package: p, Fset: w.fset, Sizes: w.sizes}
	syntaxErrors := w.parse(u)
	missing, typeErrors := typeCheck(u)
	p.types = u.Types
	// Errors of a later stage mostly echo those of an earlier one. Without cgo's output they mean nothing.
	switch {
	case len(p.Errors) > 0:
	case len(syntaxErrors) > 0:
		p.Errors = syntaxErrors
	case len(missing) > 0:
		p.Errors = []error{missingImports(missing)}
	case !p.fakeC:
		p.Errors = typeErrors
	}
	if p.broken = p.firstBroken(); !p.Bodies || len(p.Errors) > 0 {
		return nil
	}
	err = w.visitor.Visit(u)
	if _, faulted := errors.AsType[*check.Fault](err); faulted && p.broken != "" {
		// The type checker says nothing of the uses of a declaration whose type is missing, and go/ssa cannot build them.
		return fmt.Errorf("some of its types are missing, because %s does not load", p.broken)
	}
	return err
}

func (p *Package) firstBroken() string {
	if len(p.Errors) > 0 {
		return p.Path
	}
	first := ""
	for imported := range p.Imports() {
		if imported.broken != "" && (first == "" || imported.broken < first) {
			first = imported.broken
		}
	}
	return first
}

func (w walker) parse(u *Unit) (errs []error) {
	results := make([]parsed, len(u.files))
	var all sync.WaitGroup
	for i, name := range u.files {
		all.Go(func() { w.parsing.run(func() { results[i] = parseFile(w.fset, name, u.Bodies) }) })
	}
	all.Wait()
	u.Sources = map[string][]byte{}
	for i, r := range results {
		if r.syntax != nil && r.syntax.Package.IsValid() {
			u.Files, u.Sources[u.files[i]] = append(u.Files, r.syntax), r.source
		}
		if list, ok := errors.AsType[scanner.ErrorList](r.err); ok {
			errs = append(errs, list[0])
		} else if r.err != nil {
			errs = append(errs, r.err)
		}
	}
	return errs
}

type parsed struct {
	syntax *ast.File
	source []byte
	err    error
}

func parseFile(fset *token.FileSet, name string, bodies bool) (p parsed) {
	defer check.Recover(&p.err)
	source, err := os.ReadFile(name)
	if err != nil {
		return parsed{err: err}
	}
	if bodies {
		p.source = source
		p.syntax, p.err = parser.ParseFile(fset, name, source, parser.SkipObjectResolution|parser.ParseComments)
	} else {
		p.syntax, p.err = parser.ParseFile(fset, name, emptyBodies(source), parser.SkipObjectResolution)
	}
	return p
}

// typeCheck returns the imports that have no types to offer, and all errors.
func typeCheck(u *Unit) (missing []string, errs []error) {
	imports := &importer{from: u.Package}
	config := types.Config{
		Importer:         imports,
		Sizes:            u.Sizes,
		IgnoreFuncBodies: !u.Bodies,
		FakeImportC:      u.fakeC,
		Error:            func(err error) { errs = append(errs, err) },
	}
	if u.Module.Path != "" {
		config.GoVersion = "go" + cmp.Or(u.Module.GoVersion, defaultGoVersion)
	}
	if u.Bodies {
		u.Info = &types.Info{
			Types:        map[ast.Expr]types.TypeAndValue{},
			Defs:         map[*ast.Ident]types.Object{},
			Uses:         map[*ast.Ident]types.Object{},
			Implicits:    map[ast.Node]types.Object{},
			Instances:    map[*ast.Ident]types.Instance{},
			Scopes:       map[ast.Node]*types.Scope{},
			Selections:   map[*ast.SelectorExpr]*types.Selection{},
			FileVersions: map[*ast.File]string{},
		}
	}
	u.Types, _ = config.Check(u.Path, u.Fset, u.Files, u.Info) // Its error is the first of errs.
	return imports.missing, errs
}

// missingImports keeps to one line, so that the many importers of a missing module do not bury the cause.
func missingImports(paths []string) error {
	if len(paths) == 1 {
		return fmt.Errorf("its import %s does not load", paths[0])
	}
	return fmt.Errorf("its imports %s and %d more do not load", paths[0], len(paths)-1)
}

type importer struct {
	from    *Package
	missing []string
}

func (i *importer) Import(path string) (*types.Package, error) {
	switch imported := i.from.imports[path]; {
	case imported == nil:
		return nil, errors.New("import cycle or invalid path")
	case imported.types == nil || imported.types.Name() == "":
		if !slices.Contains(i.missing, path) {
			i.missing = append(i.missing, path)
		}
		return nil, errors.New("it does not load")
	default:
		return imported.types, nil
	}
}
