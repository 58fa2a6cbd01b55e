package load

import (
	"cmp"
	"errors"
	"fmt"
	"go/ast"
	"go/types"
	"slices"

	"github.com/startuplint/startuplint/internal/cache"
	"github.com/startuplint/startuplint/internal/check"
)

// defaultGoVersion is what the go command assumes of a module that states none.
const defaultGoVersion = "1.16"

// typeCheck sets the unit's Types and Info, and returns all errors.
func (u *Unit) typeCheck(imports *importer) (errs []error) {
	config := types.Config{
		Importer:         imports,
		Sizes:            u.Sizes,
		IgnoreFuncBodies: !u.Bodies,
		FakeImportC:      u.fakeC,
		Error: func(err error) {
			// An import that only the cut bodies used is a soft error.
			if e, ok := err.(types.Error); ok && e.Soft && u.generated[u.Fset.File(e.Pos)] {
				return
			}
			errs = append(errs, errors.New(err.Error())) // The text must outlast the file's table of lines.
		},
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
	u.Types, _ = config.Check(u.Path, u.Fset, u.Files, u.Info) // Its error has been through config.Error.
	return errs
}

type importer struct {
	unit *Unit
	// missing has the imports that have no types to offer.
	missing []string
	// failure is set if the fault is not the program's: the cache has lost a part, or this package has a bug.
	failure error
}

func (i *importer) Import(path string) (*types.Package, error) {
	imported := i.unit.imports[path]
	if imported == nil {
		return nil, errors.New("import cycle or invalid path")
	}
	pkg, err := i.decode(imported)
	if err == nil {
		return pkg, nil
	}
	// go/types may refuse to rebuild the declarations of a package that has errors.
	_, faulted := errors.AsType[*check.Fault](err)
	if isBug := faulted && imported.broken == ""; isBug || errors.Is(err, cache.ErrLost) {
		i.failure = fmt.Errorf("importing %s: %w", path, err)
	}
	if !slices.Contains(i.missing, path) {
		i.missing = append(i.missing, path)
	}
	return nil, errNoTypes
}

func (i *importer) decode(p *Package) (_ *types.Package, err error) {
	defer check.Recover(&err)
	return p.types(i.unit.Fset)
}

// missingImports keeps to one line, so that the many importers of a missing module do not bury the cause.
func missingImports(paths []string) error {
	if len(paths) == 1 {
		return fmt.Errorf("its import %s does not load", paths[0])
	}
	return fmt.Errorf("its imports %s and %d more do not load", paths[0], len(paths)-1)
}
