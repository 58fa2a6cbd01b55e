package load

import (
	"errors"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"os"
	"runtime"

	"golang.org/x/sync/errgroup"

	"github.com/startuplint/startuplint/internal/check"
)

// A source is a file as it was read.
type source struct {
	name string
	text []byte
	err  error
	// generated marks a file of a package with Bodies whose own bodies are cut out all the same.
	generated bool
}

func (proj *project) read(files []string) []source {
	sources := make([]source, len(files))
	for i, actual := range proj.overlay.actual(files) {
		sources[i].name = files[i]
		sources[i].text, sources[i].err = os.ReadFile(actual)
	}
	return sources
}

// cutBodies takes out the function bodies that nothing will read, and returns the size of what is left.
// No analyzer reads those of a generated file, and they are most of an API client.
func cutBodies(sources []source, wanted bool) (size int64) {
	for i := range sources {
		s := &sources[i]
		if s.generated = wanted && isGenerated(*s); s.generated || !wanted {
			s.text = emptyBodies(s.text)
		}
		size += int64(len(s.text))
	}
	return size
}

func isGenerated(s source) bool {
	fset := token.NewFileSet()
	head, err := parser.ParseFile(fset, s.name, s.text, parser.PackageClauseOnly|parser.ParseComments)
	return err == nil && check.IsGenerated(fset, head)
}

// parse sets the unit's Files and Sources, and returns the first error of each file.
func (u *Unit) parse(sources []source) (errs []error) {
	files := make([]*ast.File, len(sources))
	var parsers errgroup.Group
	parsers.SetLimit(runtime.GOMAXPROCS(0))
	for i := range sources {
		if s := &sources[i]; s.err == nil {
			parsers.Go(func() error {
				files[i], s.err = u.parseFile(*s)
				return nil
			})
		}
	}
	_ = parsers.Wait() // Each source has its own error.
	u.Sources, u.generated = map[string][]byte{}, map[*token.File]bool{}
	for i, s := range sources {
		if files[i] != nil && files[i].Package.IsValid() {
			u.Files, u.Sources[s.name] = append(u.Files, files[i]), s.text
			u.generated[u.Fset.File(files[i].Package)] = s.generated
		}
		if list, ok := errors.AsType[scanner.ErrorList](s.err); ok {
			errs = append(errs, list[0])
		} else if s.err != nil {
			errs = append(errs, s.err)
		}
	}
	return errs
}

func (u *Unit) parseFile(s source) (_ *ast.File, err error) {
	defer check.Recover(&err)
	mode := parser.SkipObjectResolution
	if u.Bodies {
		mode |= parser.ParseComments
	}
	file, err := parser.ParseFile(u.Fset, s.name, s.text, mode)
	if s.generated {
		fillEmptyBodies(file)
	}
	return file, err
}

// fillEmptyBodies puts in an endless loop, which suits any signature.
func fillEmptyBodies(file *ast.File) {
	for _, decl := range file.Decls {
		if fn, ok := decl.(*ast.FuncDecl); ok && fn.Body != nil && len(fn.Body.List) == 0 {
			at := fn.Body.Lbrace
			fn.Body.List = []ast.Stmt{&ast.ForStmt{For: at, Body: &ast.BlockStmt{Lbrace: at, Rbrace: at}}}
		}
	}
}

// forgetFiles frees the tables of lines, which would otherwise add up over the whole walk.
func (u *Unit) forgetFiles() {
	for _, file := range u.Files {
		u.Fset.RemoveFile(u.Fset.File(file.Package))
	}
}
