// Package summary lowers each function from go/ssa to ir, and carries the result between packages as go/analysis
// facts. It is the only package that reads go/ssa, and it may import known, ir and check.
package summary

import (
	"reflect"
	"slices"
	"strings"
	"sync"

	"golang.org/x/tools/go/analysis"

	"github.com/startuplint/startuplint/internal/ir"
)

// Analyzer summarizes a package. Its result is a *Unit. It depends on no setting, so its facts never go stale.
var Analyzer = &analysis.Analyzer{
	Name:       "startupsummary",
	Doc:        "summarize what each function starts, waits for, reads and writes",
	Run:        run,
	FactTypes:  []analysis.Fact{new(fact)},
	ResultType: reflect.TypeFor[*Unit](),
}

// A Unit is one package under analysis.
type Unit struct {
	// Program returns the summaries of the package and of all that it uses. For a library, the first call builds them.
	Program func() (*ir.Program, error)
	// Shared lets the analyzers of one package share what they derive from its Program.
	Shared sync.Map
}

func run(pass *analysis.Pass) (any, error) {
	pkg := &ir.Package{Origin: originOf(pass), Name: pass.Pkg.Name()}
	var carried [][]*ir.Carried
	for _, imported := range pass.Pkg.Imports() {
		// The imports of test files are no evidence.
		if _, direct := slices.BinarySearch(pkg.Imports, imported.Path()); !direct {
			continue
		}
		var theirs fact
		if pass.ImportPackageFact(imported, &theirs) && Uses(pkg.Origin, theirs.packages[0].Origin) {
			pkg.Uses = append(pkg.Uses, imported.Path())
			carried = append(carried, theirs.packages)
		}
	}
	slices.Sort(pkg.Uses)
	own := carry(pkg)
	program := ir.NewProgram(own, carried)
	unit := &Unit{Program: sync.OnceValues(func() (*ir.Program, error) {
		err := build(pass, pkg, program)
		own.Size, own.Fills = pkg.Size(), pkg.Fills
		return program, err
	})}
	if !exports(pkg.Origin) || pkg.Name == "main" {
		return unit, nil
	}
	if _, err := unit.Program(); err != nil {
		return nil, err
	}
	pass.ExportPackageFact(factOf(program))
	return unit, nil
}

func originOf(pass *analysis.Pass) ir.Origin {
	origin := ir.Origin{Path: pass.Pkg.Path()}
	if pass.Module != nil {
		origin.Module, origin.Version = pass.Module.Path, pass.Module.Version
	}
	for _, file := range pass.Files {
		if strings.HasSuffix(pass.Fset.File(file.FileStart).Name(), "_test.go") {
			continue
		}
		for _, spec := range file.Imports {
			origin.Imports = append(origin.Imports, strings.Trim(spec.Path.Value, "\"`"))
		}
	}
	slices.Sort(origin.Imports)
	origin.Imports = slices.Compact(origin.Imports)
	return origin
}
