package analyzers_test

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/stretchr/testify/require"
	"golang.org/x/tools/go/analysis/checker"
	"golang.org/x/tools/go/packages"

	"github.com/startuplint/startuplint/analyzers"
	"github.com/startuplint/startuplint/analyzers/settings"
	"github.com/startuplint/startuplint/internal/check"
)

// A sourcePackage is a generated package. Its files hold declarations only: the imports follow from the qualifiers.
type sourcePackage struct {
	name  string
	files []string
}

// libraries gives the import path behind each qualifier that generated code may use.
var libraries = map[string]string{
	"atomic": "sync/atomic", "errors": "errors", "log": "log", "sync": "sync", "time": "time",
	"cache":      "k8s.io/client-go/tools/cache",
	"corev1":     "k8s.io/api/core/v1",
	"informers":  "k8s.io/client-go/informers",
	"kubernetes": "k8s.io/client-go/kubernetes",
	"listers":    "k8s.io/client-go/listers/core/v1",
	"metav1":     "k8s.io/apimachinery/pkg/apis/meta/v1",
	"wait":       "k8s.io/apimachinery/pkg/util/wait",
}

// libraryTypes is loaded once, so that a generated program costs milliseconds. Libraries export no facts, so their
// types are all that an analysis needs.
var libraryTypes = sync.OnceValues(func() (importer, error) {
	testdata, err := filepath.Abs("../testdata")
	if err != nil {
		return nil, err
	}
	loaded, err := packages.Load(&packages.Config{
		Mode: packages.NeedName | packages.NeedTypes, Dir: testdata,
		Env: append(os.Environ(), "GOPATH="+testdata, "GO111MODULE=off", "GOWORK=off", "GOFLAGS="),
	}, slices.Collect(maps.Values(libraries))...)
	all := importer{}
	for _, pkg := range loaded {
		if len(pkg.Errors) > 0 {
			return nil, pkg.Errors[0]
		}
		all[pkg.PkgPath] = pkg.Types
	}
	return all, err
})

type importer map[string]*types.Package

func (i importer) Import(path string) (*types.Package, error) { return i[path], nil }

var qualifier = regexp.MustCompile(`\b(\w+)\.[A-Z]`)

// typeCheck takes a program's packages, each after those that it imports.
func typeCheck(t require.TestingT, program []sourcePackage) (checked []*packages.Package) {
	imports, err := libraryTypes()
	require.NoError(t, err)
	imports = maps.Clone(imports)
	fset, own := token.NewFileSet(), map[string]*packages.Package{}
	for _, source := range program {
		path := "example.com/" + source.name
		pkg := &packages.Package{
			ID: path, PkgPath: path, Name: source.name, Fset: fset, Imports: map[string]*packages.Package{},
			TypesSizes: types.SizesFor("gc", "amd64"), TypesInfo: newInfo(),
		}
		for i, declarations := range source.files {
			header, seen := "package "+source.name+"\n", map[string]bool{}
			for _, match := range qualifier.FindAllStringSubmatch(declarations, -1) {
				name, imported := match[1], libraries[match[1]]
				if sibling := own[name]; sibling != nil {
					imported, pkg.Imports[sibling.PkgPath] = sibling.PkgPath, sibling
				}
				if imported != "" && !seen[name] {
					header, seen[name] = header+fmt.Sprintf("import %s %q\n", name, imported), true
				}
			}
			file, err := parser.ParseFile(fset, fmt.Sprintf("%s/%d.go", source.name, i), header+declarations, parser.SkipObjectResolution)
			require.NoError(t, err)
			pkg.Syntax = append(pkg.Syntax, file)
		}
		pkg.Types, err = (&types.Config{Importer: imports}).Check(path, fset, pkg.Syntax, pkg.TypesInfo)
		require.NoError(t, err)
		imports[path], own[source.name], checked = pkg.Types, pkg, append(checked, pkg)
	}
	return checked
}

func newInfo() *types.Info {
	return &types.Info{
		Types: map[ast.Expr]types.TypeAndValue{}, Instances: map[*ast.Ident]types.Instance{},
		Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{}, Implicits: map[ast.Node]types.Object{},
		Selections: map[*ast.SelectorExpr]*types.Selection{}, Scopes: map[ast.Node]*types.Scope{},
		FileVersions: map[*ast.File]string{},
	}
}

// analyze runs the default checks on every package, on one goroutine so that timings do not depend on the cores.
func analyze(t require.TestingT, program []*packages.Package) *checker.Graph {
	graph, err := checker.Analyze(analyzers.New(settings.Settings{Enable: []string{"poll-under-lock"}}), program, &checker.Options{Sequential: true})
	require.NoError(t, err)
	for action := range graph.All() {
		require.NoError(t, action.Err)
	}
	return graph
}

// verdict lists the check of each finding.
func verdict(graph *checker.Graph) (checks []string) {
	for _, action := range graph.Roots {
		for _, finding := range action.Result.(*check.Result).Findings {
			checks = append(checks, string(finding.Check))
		}
	}
	return checks
}

func listing(program []sourcePackage) string {
	var text strings.Builder
	for _, pkg := range program {
		fmt.Fprintf(&text, "\npackage %s\n\n%s\n", pkg.name, strings.Join(pkg.files, "\n\n"))
	}
	return text.String()
}
