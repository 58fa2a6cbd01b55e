package load

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"

	"golang.org/x/sync/semaphore"

	"github.com/startuplint/startuplint/internal/cache"
	"github.com/startuplint/startuplint/internal/check"
	"github.com/startuplint/startuplint/internal/exportdata"
)

// maxSourceInWork bounds the bytes of source that are in work at once, however many cores there are. Their syntax,
// types and SSA take some fifty times as much. A larger package is worked on alone.
const maxSourceInWork = 8 << 20

// A Unit is a package that type-checks, with the function bodies of all but its generated files.
type Unit struct {
	*Package
	Fset  *token.FileSet
	Files []*ast.File
	// Sources holds what was parsed, by file name.
	Sources map[string][]byte
	Types   *types.Package
	Info    *types.Info
	Sizes   types.Sizes

	generated map[*token.File]bool
}

// A Visitor follows a Walk. Its methods are called concurrently, but for each package only after its imports.
type Visitor interface {
	// Visit is called for each package that has Bodies set and no errors, unless it is cached. An error or a panic
	// joins the package's Errors. Positions cannot be looked up once it has returned.
	Visit(*Unit) error
	// Done is called for every package.
	Done(*Package)
	// Release is called for every package, once it and its direct importers are done.
	Release(*Package)
}

// A CachingVisitor can put its work aside for a later walk. Its own methods are called only for packages with Bodies.
type CachingVisitor interface {
	Visitor
	// Settings returns all that decides a visit besides the package's source and its imports.
	Settings(*Package) string
	// Save encodes what a visit has left, if there was one. Importers are redone if the facts change, but not the result.
	Save(*Package) (result, facts []byte, err error)
	// Restore takes the place of a visit. If facts fails, its error is to be returned from the Visit that needs them.
	Restore(p *Package, result []byte, facts func() ([]byte, error)) error
}

// Walk type-checks every package, once. One with errors still lends its declarations to its importers.
func (g *Graph) Walk(ctx context.Context, v Visitor) error { return g.walk(ctx, v, nil) }

// WalkCached is like Walk, but passes over each package that the cache has, unless that is nil. If it finds a part of
// the cache lost it returns cache.ErrLost, and the graph is then of no use.
func (g *Graph) WalkCached(ctx context.Context, v CachingVisitor, c *cache.Cache) error {
	if c == nil {
		return g.Walk(ctx, v)
	}
	m, err := newMemo(c, g.config, v)
	if err != nil {
		return err
	}
	defer m.contents.Save()
	return g.walk(ctx, v, m)
}

func (g *Graph) walk(ctx context.Context, v Visitor, m *memo) error {
	w := walker{fset: token.NewFileSet(), visitor: v, inWork: semaphore.NewWeighted(maxSourceInWork), memo: m}
	ctx, abort := context.WithCancelCause(ctx)
	defer abort(nil)
	work := func(p *Package) {
		if err := w.process(ctx, p); errors.Is(err, cache.ErrLost) {
			abort(err)
		} else if err != nil {
			p.Errors = append(p.Errors, err)
		}
		v.Done(p)
	}
	schedule(ctx, g.Packages, work, func(p *Package) {
		p.exports.release()
		v.Release(p)
	})
	return context.Cause(ctx)
}

type walker struct {
	fset    *token.FileSet
	visitor Visitor
	inWork  *semaphore.Weighted
	// memo is nil without a cache.
	memo *memo
}

func (w walker) process(ctx context.Context, p *Package) (err error) {
	defer check.Recover(&err)
	if p.Path == "unsafe" || len(p.files) == 0 {
		return nil
	}
	p.broken = p.firstBroken()
	var sources []source
	var key cache.Digest
	if w.memo == nil || len(p.Errors) > 0 {
		sources = p.project.read(p.files)
	} else if sources, key, p.Cached = w.memo.recall(p); p.Cached {
		return nil
	}
	if p.needsCgo(sources) {
		if translated, err := p.translateCgo(ctx); err != nil {
			p.Errors = append(p.Errors, err)
		} else {
			sources, p.fakeC = translated, false
		}
	}
	size := min(cutBodies(sources, p.Bodies), maxSourceInWork)
	if err := w.inWork.Acquire(ctx, size); err != nil {
		return err
	}
	defer w.inWork.Release(size)
	u := &Unit{Package: p, Fset: w.fset, Sizes: types.SizesFor("gc", p.project.env.GOARCH)}
	defer u.forgetFiles()
	if err := u.load(sources); err != nil {
		return err
	}
	return w.finish(u, key)
}

// load parses and checks the package. What is wrong with the package itself goes to its Errors.
func (u *Unit) load(sources []source) error {
	syntaxErrors := u.parse(sources)
	imports := &importer{unit: u}
	typeErrors := u.typeCheck(imports)
	// Errors of a later stage mostly echo those of an earlier one. Without cgo's output they mean nothing.
	switch {
	case imports.failure != nil:
		return imports.failure
	case len(u.Errors) > 0:
	case len(syntaxErrors) > 0:
		u.Errors = syntaxErrors
	case len(imports.missing) > 0:
		u.Errors = []error{missingImports(imports.missing)}
	case !u.fakeC:
		u.Errors = typeErrors
	}
	u.broken = u.firstBroken()
	return nil
}

// finish visits the package, and leaves what its importers and later runs need.
func (w walker) finish(u *Unit, key cache.Digest) error {
	if u.Types.Name() == "" {
		return nil
	}
	data, refers := exportdata.Encode(u.Fset, u.Types)
	if u.Bodies && len(u.Errors) == 0 {
		if err := w.visit(u); errors.Is(err, cache.ErrLost) {
			return err
		} else if err != nil {
			u.Errors = append(u.Errors, err)
		}
	}
	if w.memo != nil {
		if err := w.memo.record(u.Package, key, data, refers); err != nil {
			return fmt.Errorf("saving its results: %w", err)
		}
	}
	u.exports.data = func() ([]byte, error) { return data, nil }
	return nil
}

func (w walker) visit(u *Unit) (err error) {
	defer check.Recover(&err)
	err = w.visitor.Visit(u)
	if _, faulted := errors.AsType[*check.Fault](err); faulted && u.broken != "" {
		// The type checker says nothing of the uses of a declaration whose type is missing, and go/ssa cannot build them.
		return fmt.Errorf("some of its types are missing, because %s does not load", u.broken)
	}
	return err
}

func (p *Package) firstBroken() (first string) {
	if len(p.Errors) > 0 {
		return p.Path
	}
	for imported := range p.Imports() {
		if imported.broken != "" {
			first = min(cmp.Or(first, imported.broken), imported.broken)
		}
	}
	return first
}
