package load

import (
	"context"
	"errors"
	"go/ast"
	"go/parser"
	"go/token"
	"slices"
)

// cgoImports are the packages that cgo's output may import besides those of its input.
var cgoImports = []string{"unsafe", "syscall", "runtime/cgo"}

// translateCgo swaps in cgo's output for the packages that cannot do with a faked import "C": those whose bodies are
// read, and those whose C types or constants such a body may meet. It runs the C compiler, so the rest are spared.
func (g *Graph) translateCgo(ctx context.Context) error {
	wanted := map[string]*Package{}
	var paths []string
	for _, p := range g.Packages {
		if p.fakeC && len(p.Errors) == 0 && (p.Bodies || !p.standard && g.usedByBody(p) && exposesC(p)) {
			wanted[p.Path], paths = p, append(paths, p.Path)
		}
	}
	if len(paths) == 0 {
		return nil
	}
	if wanted["command-line-arguments"] != nil {
		// A package that was named by its files has no path to ask for.
		paths = g.config.Patterns
	}
	all, _, err := g.config.list(ctx, []string{"-compiled", "-json=ImportPath,CompiledGoFiles,Error"}, paths)
	if err != nil {
		return err
	}
	for _, l := range all {
		p := wanted[l.ImportPath]
		switch err := l.problem(g.config.Dir); {
		case p == nil:
		case err != nil:
			p.Errors = append(p.Errors, err)
		case len(l.CompiledGoFiles) == 0:
			p.Errors = append(p.Errors, errors.New("cgo gave no output; go build shows why"))
		default:
			p.setFiles(l.CompiledGoFiles)
			p.fakeC = false
		}
	}
	return nil
}

func (g *Graph) usedByBody(p *Package) bool {
	return slices.ContainsFunc(g.Packages, func(importer *Package) bool {
		return importer.Bodies && importer.imports[p.Path] == p
	})
}

// exposesC reports whether an exported declaration of the package mentions a name from C.
func exposesC(p *Package) bool {
	for _, name := range p.files {
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.SkipObjectResolution)
		if err != nil {
			continue // Walk reports it.
		}
		ast.FileExports(file)
		found := false
		ast.Inspect(file, func(n ast.Node) bool {
			if selector, ok := n.(*ast.SelectorExpr); ok {
				pkg, _ := selector.X.(*ast.Ident)
				found = found || pkg != nil && pkg.Name == "C"
			}
			_, isBody := n.(*ast.BlockStmt)
			return !found && !isBody
		})
		if found {
			return true
		}
	}
	return false
}
