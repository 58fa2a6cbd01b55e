package check

import (
	"fmt"
	"reflect"
	"slices"

	"golang.org/x/tools/go/analysis"
)

// importedDirectives hands directives up to importers, since a finding's uses can lie in the packages below it.
// Like any prerequisite it takes no settings. Its result has the sound directives of all dependencies.
var importedDirectives = &analysis.Analyzer{
	Name:       "startupdirectives",
	Doc:        "pass //startuplint:ignore comments on to importers",
	FactTypes:  []analysis.Fact{new(directiveFact)},
	ResultType: reflect.TypeFor[[]silencer](),
	Run:        passDirectivesOn,
}

// A directiveFact has the directives of a package and of all its dependencies, because under go vet a fact reaches
// only direct importers. A package with none exports no fact.
type directiveFact struct{ Silencers []silencer }

func (*directiveFact) AFact() {}

func (f *directiveFact) String() string { return fmt.Sprintf("%d directives", len(f.Silencers)) }

func passDirectivesOn(pass *analysis.Pass) (any, error) {
	var imported []silencer
	for _, pkg := range pass.Pkg.Imports() {
		if theirs := new(directiveFact); pass.ImportPackageFact(pkg, theirs) {
			imported = append(imported, theirs.Silencers...)
		}
	}
	slices.SortFunc(imported, func(a, b silencer) int { return a.Position.Compare(b.Position) })
	imported = slices.Compact(imported)
	all := slices.Clone(imported)
	for _, d := range filesOf(pass).directives() {
		if d.fault == nil {
			all = append(all, d.silencer)
		}
	}
	if len(all) > 0 {
		pass.ExportPackageFact(&directiveFact{all})
	}
	return imported, nil
}
