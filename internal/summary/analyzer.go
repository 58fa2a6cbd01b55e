package summary

import (
	"cmp"
	"reflect"
	"slices"
	"strings"
	"sync"

	"golang.org/x/tools/go/analysis"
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
	Program func() (*Program, error)
	// Shared lets the analyzers of one package share what they derive from its Program.
	Shared sync.Map
}

func run(pass *analysis.Pass) (any, error) {
	pkg := &Package{Origin: originOf(pass), Name: pass.Pkg.Name()}
	var carried [][]*carriedPackage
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
	program := newProgram(own, carried)
	unit := &Unit{Program: sync.OnceValues(func() (*Program, error) {
		err := build(pass, pkg, program)
		own.Size = pkg.size()
		return program, err
	})}
	if !pkg.exports() || pkg.Name == "main" {
		return unit, nil
	}
	if _, err := unit.Program(); err != nil {
		return nil, err
	}
	pass.ExportPackageFact(program.fact())
	return unit, nil
}

func originOf(pass *analysis.Pass) Origin {
	origin := Origin{Path: pass.Pkg.Path()}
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

// Func returns the summary with the given ID, or nil.
func (p *Package) Func(id string) *Func {
	i, ok := slices.BinarySearchFunc(p.Funcs, id, func(f *Func, id string) int { return cmp.Compare(f.ID, id) })
	if !ok {
		return nil
	}
	return p.Funcs[i]
}

func (p *Package) size() int {
	ops := 0
	for _, f := range p.Funcs {
		ops += len(f.Ops)
	}
	return ops
}
