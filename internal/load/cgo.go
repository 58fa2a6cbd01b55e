package load

import (
	"context"
	"errors"
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"slices"

	"github.com/startuplint/startuplint/internal/interrupt"
)

// cgoImports are the packages that cgo's output may import besides those of its input.
var cgoImports = []string{"unsafe", "syscall", "runtime/cgo"}

// needsCgo reports whether the package cannot do with a faked import "C": its bodies are read, or such a body may meet
// its C types or constants. Cgo runs the C compiler, so the rest are spared.
func (p *Package) needsCgo(sources []source) bool {
	switch {
	case !p.fakeC, len(p.Errors) > 0:
		return false
	case p.Bodies:
		return true
	}
	return !p.standard && p.usedByBody && slices.ContainsFunc(sources, exposesC)
}

// translateCgo returns cgo's output for the package.
func (p *Package) translateCgo(ctx context.Context) ([]source, error) {
	patterns := []string{p.Path}
	if p.Path == "command-line-arguments" {
		// A package that was named by its files has no path to ask for.
		patterns = p.project.patterns
	}
	var all []listed
	err := interrupt.Postpone(ctx, func(ctx context.Context) error {
		// Neither the go command nor the C compiler always cleans up when it is interrupted.
		scratch, err := os.MkdirTemp(p.project.env.GOTMPDIR, "startuplint")
		if err != nil {
			return err
		}
		defer os.RemoveAll(scratch)
		flags := []string{"-compiled", "-json=ImportPath,CompiledGoFiles,Error"}
		all, _, err = p.project.list(ctx, flags, patterns, []string{"GOTMPDIR=" + scratch, "TMPDIR=" + scratch})
		return err
	})
	if err != nil {
		return nil, err
	}
	for _, l := range all {
		if err := l.problem(p.project.dir); err != nil {
			return nil, err
		}
		if len(l.CompiledGoFiles) > 0 {
			return p.project.read(p.paths(l.CompiledGoFiles)), nil
		}
	}
	return nil, errors.New("cgo gave no output; go build shows why")
}

// exposesC reports whether an exported declaration of the file mentions a name from C.
func exposesC(s source) bool {
	file, err := parser.ParseFile(token.NewFileSet(), s.name, s.text, parser.SkipObjectResolution)
	if err != nil {
		return false // The parse that follows reports it.
	}
	ast.FileExports(file)
	found := false
	ast.Inspect(file, func(n ast.Node) bool {
		if selector, ok := n.(*ast.SelectorExpr); ok {
			if pkg, ok := selector.X.(*ast.Ident); ok && pkg.Name == "C" {
				found = true
			}
		}
		_, isBody := n.(*ast.BlockStmt)
		return !found && !isBody
	})
	return found
}
