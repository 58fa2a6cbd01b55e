// Package checktest gives tests of the drivers a suite whose findings the source dictates, and folders to run it on.
// Only tests import it. Of this module it imports check and settings.
package checktest

import (
	"go/ast"
	"os"
	"path/filepath"
	"reflect"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/txtar"

	"github.com/startuplint/startuplint/analyzers/settings"
	"github.com/startuplint/startuplint/internal/check"
)

// Suite has three analyzers that act on calls of println, going by their first argument:
//
//	println("poll-in-getter", "subject")   a finding of that check
//	println("fix", "text")                 an unsynced-read whose fix puts text in place of the call
//	println("facts")                       an unsynced-read that lists the imports that have a fact
//	println("limit")                       a place where analysis was cut short
//	println("panic")                       a panic in informersync
//	println("cache", "name")               a thing of that kind; also "state"
//
// Further arguments add details, as applyToFinding and applyToThing describe.
func Suite(s settings.Settings) (all []*analysis.Analyzer) {
	for _, name := range []string{"informersync", "goroutineorder", "pollinhotpath"} {
		all = append(all, check.NewAnalyzer(name, "obey println", s, []*analysis.Analyzer{prerequisite}, find))
	}
	return all
}

var owners = map[check.ThingKind]string{check.Cache: "informersync", check.State: "goroutineorder"}

type fact struct{ Path string }

func (*fact) AFact() {}

var prerequisite = &analysis.Analyzer{
	Name:       "prerequisite",
	Doc:        "export a fact, and collect those of the imports",
	FactTypes:  []analysis.Fact{new(fact)},
	ResultType: reflect.TypeFor[[]string](),
	Run: func(pass *analysis.Pass) (any, error) {
		var seen []string
		for _, imported := range pass.Pkg.Imports() {
			if theirs := new(fact); pass.ImportPackageFact(imported, theirs) {
				seen = append(seen, theirs.Path)
			}
		}
		pass.ExportPackageFact(&fact{pass.Pkg.Path()})
		return seen, nil
	},
}

func find(pass *analysis.Pass) (result check.Result, _ error) {
	var things []check.Thing
	result.Things = func() []check.Thing { return things }
	result.Timeline = func() check.Timeline { return check.Timeline{Things: things} }
	for _, file := range pass.Files {
		function := ""
		for node := range ast.Preorder(file) {
			switch node := node.(type) {
			case *ast.FuncDecl:
				function = node.Name.Name
			case *ast.CallExpr:
				if name, ok := node.Fun.(*ast.Ident); ok && name.Name == "println" {
					obey(pass, node, function, &result, &things)
				}
			}
		}
	}
	return result, nil
}

func obey(pass *analysis.Pass, call *ast.CallExpr, function string, result *check.Result, things *[]check.Thing) {
	args := make([]string, max(len(call.Args), 2))
	for i, arg := range call.Args {
		if literal, ok := arg.(*ast.BasicLit); ok {
			args[i], _ = strconv.Unquote(literal.Value)
		}
	}
	at := pass.Fset.Position(call.Pos())
	place := check.Position{File: at.Filename, Line: at.Line, Column: at.Column}
	f := check.Finding{Check: check.UnsyncedRead, Position: place, Function: function, Subject: args[1]}
	first := pass.Analyzer.Name == "informersync"
	switch args[0] {
	case "panic":
		if first {
			panic("asked to in " + function)
		}
		return
	case "limit":
		result.Gaps = append(result.Gaps, check.Gap{Place: check.Place{Position: place, Function: function}, Reason: "too deep"})
		return
	case string(check.Cache), string(check.State):
		if owners[check.ThingKind(args[0])] == pass.Analyzer.Name {
			thing := check.Thing{Kind: check.ThingKind(args[0]), Name: args[1], Subject: args[1]}
			thing.Place = check.Place{Position: place, Package: pass.Pkg.Path(), Function: function}
			for _, text := range args[2:] {
				parseDetail(pass, text).applyToThing(&thing)
			}
			*things = append(*things, thing)
		}
		return
	case "fix":
		end := pass.Fset.Position(call.End()).Offset
		f.Fix = &check.Fix{Title: "replace", Edits: []check.Edit{{File: at.Filename, Start: at.Offset, End: end, Text: args[1]}}}
	case "facts":
		f.Subject = strings.Join(pass.ResultOf[prerequisite].([]string), " ")
	default:
		f.Check = check.ID(args[0])
	}
	f.Message = "about " + f.Subject
	f.Trace = []check.Step{{Position: place, Note: "cause"}}
	for _, text := range args[2:] {
		if text != "" {
			parseDetail(pass, text).applyToFinding(&f)
		}
	}
	if entry, _ := check.Lookup(f.Check); entry.Analyzer == pass.Analyzer.Name {
		result.Findings = append(result.Findings, f)
	}
}

// Folder returns a temporary folder with the files of a txtar archive.
func Folder(t testing.TB, archive string) string {
	t.Helper()
	dir := t.TempDir()
	for _, file := range txtar.Parse([]byte(archive)).Files {
		Write(t, filepath.Join(dir, file.Name), string(file.Data))
	}
	return dir
}

// Module is like Folder, and adds a go.mod for example.com/app.
func Module(t testing.TB, archive string) string {
	t.Helper()
	return Folder(t, "-- go.mod --\nmodule "+modulePath+"\n\ngo 1.24\n"+strings.TrimPrefix(archive, "\n"))
}

// Write writes a file, and makes its folder.
func Write(t testing.TB, file, content string) {
	t.Helper()
	require.NoError(t, os.MkdirAll(filepath.Dir(file), 0o755))
	require.NoError(t, os.WriteFile(file, []byte(content), 0o644))
}

// Read returns the content of a file.
func Read(t testing.TB, file string) string {
	t.Helper()
	content, err := os.ReadFile(file)
	require.NoError(t, err)
	return string(content)
}
