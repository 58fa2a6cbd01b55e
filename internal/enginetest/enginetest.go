// Package enginetest turns source text into summaries and worlds, for the tests of the engine's packages. Only external
// tests import it.
//
// A source holds declarations only. Its imports follow from the qualifiers, and are the stand-ins under testdata/src.
// A line that ends in a comment such as "// @read" can be found by that label.
package enginetest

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
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/checker"
	"golang.org/x/tools/go/packages"

	"github.com/startuplint/startuplint/internal/ir"
	"github.com/startuplint/startuplint/internal/replay"
	"github.com/startuplint/startuplint/internal/summary"
	"github.com/startuplint/startuplint/internal/world"
)

// A Package is the source of one package, whose path is "example.com/" and its name.
type Package struct {
	Name  string
	Files []string
}

// libraries gives the import path behind each qualifier that a source may use.
var libraries = map[string]string{
	"atomic": "sync/atomic", "context": "context", "errors": "errors", "fmt": "fmt", "http": "net/http", "log": "log",
	"net": "net", "maps": "maps", "os": "os", "reflect": "reflect", "slices": "slices", "sync": "sync", "time": "time",
	"sql":            "database/sql",
	"json":           "encoding/json",
	"rpc":            "net/rpc",
	"tls":            "crypto/tls",
	"apierrors":      "k8s.io/apimachinery/pkg/api/errors",
	"bus":            "example.org/bus",
	"cache":          "k8s.io/client-go/tools/cache",
	"cobra":          "github.com/spf13/cobra",
	"leaderelection": "k8s.io/client-go/tools/leaderelection",
	"daemon":         "github.com/coreos/go-systemd/v22/daemon",
	"grpc":           "google.golang.org/grpc",
	"health":         "google.golang.org/grpc/health",
	"prometheus":     "github.com/prometheus/client_golang/prometheus",
	"run":            "github.com/oklog/run",
	"corev1":         "k8s.io/api/core/v1",
	"cr":             "sigs.k8s.io/controller-runtime",
	"crbuilder":      "sigs.k8s.io/controller-runtime/pkg/builder",
	"crcache":        "sigs.k8s.io/controller-runtime/pkg/cache",
	"crclient":       "sigs.k8s.io/controller-runtime/pkg/client",
	"crcluster":      "sigs.k8s.io/controller-runtime/pkg/cluster",
	"crcontroller":   "sigs.k8s.io/controller-runtime/pkg/controller",
	"controllerutil": "sigs.k8s.io/controller-runtime/pkg/controller/controllerutil",
	"crhandler":      "sigs.k8s.io/controller-runtime/pkg/handler",
	"crhealthz":      "sigs.k8s.io/controller-runtime/pkg/healthz",
	"crmanager":      "sigs.k8s.io/controller-runtime/pkg/manager",
	"crpredicate":    "sigs.k8s.io/controller-runtime/pkg/predicate",
	"crreconcile":    "sigs.k8s.io/controller-runtime/pkg/reconcile",
	"crwebhook":      "sigs.k8s.io/controller-runtime/pkg/webhook",
	"crsource":       "sigs.k8s.io/controller-runtime/pkg/source",
	"cradmission":    "sigs.k8s.io/controller-runtime/pkg/webhook/admission",
	"watchtools":     "k8s.io/client-go/tools/watch",
	"kfields":        "k8s.io/apimachinery/pkg/fields",
	"unstructured":   "k8s.io/apimachinery/pkg/apis/meta/v1/unstructured",
	"errgroup":       "golang.org/x/sync/errgroup",
	"informers":      "k8s.io/client-go/informers",
	"kubernetes":     "k8s.io/client-go/kubernetes",
	"klog":           "k8s.io/klog/v2",
	"labels":         "k8s.io/apimachinery/pkg/labels",
	"listers":        "k8s.io/client-go/listers/core/v1",
	"metav1":         "k8s.io/apimachinery/pkg/apis/meta/v1",
	"wait":           "k8s.io/apimachinery/pkg/util/wait",
	"workqueue":      "k8s.io/client-go/util/workqueue",
}

// libraryTypes is loaded once, so that a program costs milliseconds. Libraries export no facts, so their types are all
// that an analysis needs.
var libraryTypes = sync.OnceValues(func() (importer, error) {
	_, here, _, _ := runtime.Caller(0)
	testdata := filepath.Join(filepath.Dir(here), "..", "..", "testdata")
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

var qualifier = regexp.MustCompile(`(?:^|[^\w.]|\.\.\.)(\w+)\.[A-Z]`)

// TypeCheck takes a program's packages, each after those that it imports. The lines of a file keep their numbers.
func TypeCheck(t require.TestingT, program ...Package) (checked []*packages.Package) {
	imports, err := libraryTypes()
	require.NoError(t, err)
	imports = maps.Clone(imports)
	fset, own := token.NewFileSet(), map[string]*packages.Package{}
	for _, source := range program {
		path := "example.com/" + source.Name
		pkg := &packages.Package{
			ID: path, PkgPath: path, Name: source.Name, Fset: fset, Imports: map[string]*packages.Package{},
			TypesSizes: types.SizesFor("gc", "amd64"), TypesInfo: newInfo(),
		}
		for i, declarations := range source.Files {
			header, seen := "package "+source.Name+";", map[string]bool{}
			for _, match := range qualifier.FindAllStringSubmatch(declarations, -1) {
				name, imported := match[1], libraries[match[1]]
				if sibling := own[name]; sibling != nil {
					imported, pkg.Imports[sibling.PkgPath] = sibling.PkgPath, sibling
				}
				if imported != "" && !seen[name] {
					header, seen[name] = header+fmt.Sprintf("import %s %q;", name, imported), true
				}
			}
			file, err := parser.ParseFile(fset, fmt.Sprintf("%s/%d.go", source.Name, i), header+declarations, parser.SkipObjectResolution)
			require.NoError(t, err)
			pkg.Syntax = append(pkg.Syntax, file)
		}
		pkg.Types, err = (&types.Config{Importer: imports}).Check(path, fset, pkg.Syntax, pkg.TypesInfo)
		require.NoError(t, err)
		imports[path], own[source.Name], checked = pkg.Types, pkg, append(checked, pkg)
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

// Analyze runs analyzers on every package, on one goroutine so that timings do not depend on the cores.
func Analyze(t require.TestingT, analyzers []*analysis.Analyzer, program []*packages.Package) *checker.Graph {
	graph, err := checker.Analyze(analyzers, program, &checker.Options{Sequential: true})
	require.NoError(t, err)
	for action := range graph.All() {
		require.NoError(t, action.Err)
	}
	return graph
}

// Summaries returns the summaries that the last package sees.
func Summaries(t testing.TB, program ...Package) *ir.Program {
	t.Helper()
	checked := TypeCheck(t, program...)
	root := Analyze(t, []*analysis.Analyzer{summary.Analyzer}, checked[len(checked)-1:]).Roots[0]
	summaries, err := root.Result.(*summary.Unit).Program()
	require.NoError(t, err)
	return summaries
}

// A World is the world of a source, whose steps can be found by label.
type World struct {
	*world.World
	t     testing.TB
	lines []string
}

// Main replays a main package of one file, after the packages that it imports.
func Main(t testing.TB, source string, imports ...Package) *World {
	t.Helper()
	return Replay(t, append(imports, Package{"main", []string{source}})...)
}

// Replay replays the last package. Labels are looked for in its first file.
func Replay(t testing.TB, program ...Package) *World {
	t.Helper()
	w, err := replay.Build(Summaries(t, program...), nil)
	require.NoError(t, err)
	return &World{w, t, strings.Split(program[len(program)-1].Files[0], "\n")}
}

// At returns the steps of the given kinds, in every frame, on the lines with a label. There must be one.
func (w *World) At(label string, kinds ...world.StepKind) (steps world.Steps) {
	w.t.Helper()
	for _, kind := range kinds {
		steps = append(steps, w.Steps(kind).Where(func(s *world.Step) bool { return w.Label(s) == label })...)
	}
	require.NotEmpty(w.t, steps, "no such step at @%s", label)
	return steps
}

// Label returns the label of a step's line, or "".
func (w *World) Label(step *world.Step) string {
	at := step.Position()
	if at.File != w.Package.Name+"/0.go" || at.Line == 0 {
		return ""
	}
	_, label, _ := strings.Cut(w.lines[at.Line-1], "// @")
	return strings.TrimSpace(label)
}
