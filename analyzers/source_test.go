package analyzers_test

import (
	"fmt"
	"strings"

	"github.com/stretchr/testify/require"
	"golang.org/x/tools/go/analysis/checker"
	"golang.org/x/tools/go/packages"

	"github.com/startuplint/startuplint/analyzers"
	"github.com/startuplint/startuplint/analyzers/settings"
	"github.com/startuplint/startuplint/internal/check"
	"github.com/startuplint/startuplint/internal/enginetest"
)

type sourcePackage = enginetest.Package

func oneFile(name, source string) sourcePackage {
	return sourcePackage{Name: name, Files: []string{source}}
}

func typeCheck(t require.TestingT, program []sourcePackage) []*packages.Package {
	return enginetest.TypeCheck(t, program...)
}

// analyze runs the default checks on every package, and shows their notes too.
func analyze(t require.TestingT, program []*packages.Package) *checker.Graph {
	return enginetest.Analyze(t, analyzers.New(settings.Settings{Enable: []string{"poll-under-lock"}, Severity: "note"}), program)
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
		fmt.Fprintf(&text, "\npackage %s\n\n%s\n", pkg.Name, strings.Join(pkg.Files, "\n\n"))
	}
	return text.String()
}
