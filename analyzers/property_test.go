package analyzers_test

import (
	"fmt"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/tools/txtar"
	"pgregory.net/rapid"
)

// variants is how many each template gets. The seeds are fixed, so a failure repeats.
const variants = 60

// TestRefactoringChangesNoVerdict renames, extracts helpers, wraps statements, splits packages, reorders declarations
// and adds line directives.
//
// A template under testdata/templates is named after the check that its wrong form breaks, and then perhaps a kind of
// wiring. It is a txtar archive of a "component"
// and the "wiring" that uses it, with a blank line between declarations. Its notation is:
//
//	-line, +line             a line of the wrong form only, of the right form only
//	$name, $Name             an identifier to rename, unexported or exported; one that is a hint has no mark
//	component.$Name          the wiring's use of the component, which may lie in another package
//	«params|results|code»    a statement, or with results an expression, that may move into helpers
//	‹name := &literal›       a pointer to a struct that may be built as a value first
func TestRefactoringChangesNoVerdict(t *testing.T) {
	files, err := filepath.Glob("testdata/templates/*.txtar")
	require.NoError(t, err)
	require.NotEmpty(t, files)
	for _, file := range files {
		name := strings.TrimSuffix(filepath.Base(file), ".txtar")
		check, _, _ := strings.Cut(name, ".")
		template, err := txtar.ParseFile(file)
		require.NoError(t, err)
		for _, form := range []struct {
			name, mark string
			verdict    []string
		}{{"wrong", "-", []string{check}}, {"right", "+", nil}} {
			t.Run(name+"/"+form.name, func(t *testing.T) {
				generator := refactorings(linesOf(template.Files[0], form.mark), linesOf(template.Files[1], form.mark))
				for seed := range variants {
					program := generator.Example(seed)
					require.Equal(t, form.verdict, verdict(analyze(t, typeCheck(t, program))), "seed %d:%s", seed, listing(program))
				}
			})
		}
	}
}

// linesOf returns the lines that belong to both forms, and those with the mark.
func linesOf(file txtar.File, mark string) string {
	var kept strings.Builder
	for line := range strings.Lines(string(file.Data)) {
		if first := line[:1]; first == mark || first != "-" && first != "+" {
			kept.WriteString(strings.TrimPrefix(line, mark))
		}
	}
	return kept.String()
}

func refactorings(component, wiring string) *rapid.Generator[[]sourcePackage] {
	return rapid.Custom(func(t *rapid.T) []sourcePackage {
		r := &refactoring{t: t, names: map[string]string{}}
		component, wiring := r.rewrite(component), r.rewrite(wiring)
		if rapid.Bool().Draw(t, "split") {
			return []sourcePackage{r.shuffle("component", component), r.shuffle("wiring", wiring)}
		}
		return []sourcePackage{r.shuffle("whole", component+"\n\n"+strings.ReplaceAll(wiring, "component.", ""))}
	})
}

type refactoring struct {
	t       *rapid.T
	names   map[string]string
	helpers int
}

var (
	movable   = regexp.MustCompile(`«([^|]*)\|([^|]*)\|([^»]*)»`)
	pointer   = regexp.MustCompile(`‹(\w+) := &([^›]*)›`)
	renamable = regexp.MustCompile(`\$\w+`)
	// With no vowel, a name can hold no hint and be no keyword.
	neutralName = rapid.StringMatching(`[bcdfghjklmnpqrstvwxz]{4}`)
)

func (r *refactoring) rewrite(source string) string {
	form := rapid.SampledFrom([]string{"$1 := &$2", "built := $2; $1 := &built", "first := $2; built := first; $1 := &built"})
	return r.rename(r.extract(pointer.ReplaceAllString(source, form.Draw(r.t, "pointer"))))
}

// wrappers run a statement once, at once.
var wrappers = []string{
	"%s", "%s",
	"if true { %s }",
	"if false { panic(0) }; %s",
}

// maxHelpers bounds the helpers around one piece of code.
const maxHelpers = 2

// extract leaves each movable piece in place, or moves it to the end of a chain of new functions.
func (r *refactoring) extract(source string) string {
	var helpers strings.Builder
	source = movable.ReplaceAllStringFunc(source, func(piece string) string {
		parts := movable.FindStringSubmatch(piece)
		params, results, code := parts[1], parts[2], parts[3]
		var args []string
		for param := range strings.SplitSeq(params, ", ") {
			name, _, _ := strings.Cut(param, " ")
			args = append(args, name)
		}
		if results == "" {
			code = fmt.Sprintf(rapid.SampledFrom(wrappers).Draw(r.t, "wrapper"), code)
		}
		for range rapid.IntRange(0, maxHelpers).Draw(r.t, "helpers") {
			if results != "" {
				code = "return " + code
			}
			r.helpers++
			fmt.Fprintf(&helpers, "\n\nfunc $helper%d(%s) (%s) { %s }", r.helpers, params, results, code)
			code = fmt.Sprintf("$helper%d(%s)", r.helpers, strings.Join(args, ", "))
		}
		return code
	})
	return source + helpers.String()
}

func (r *refactoring) rename(source string) string {
	return renamable.ReplaceAllStringFunc(source, func(old string) string {
		if r.names[old] == "" {
			name := fmt.Sprint(neutralName.Draw(r.t, old), len(r.names))
			if old[1] <= 'Z' {
				name = strings.ToUpper(name[:1]) + name[1:]
			}
			r.names[old] = name
		}
		return r.names[old]
	})
}

// shuffle deals the declarations, in any order, to a few files.
func (r *refactoring) shuffle(name, source string) sourcePackage {
	files := make([]string, rapid.IntRange(1, 3).Draw(r.t, "files"))
	for i, declaration := range rapid.Permutation(strings.Split(source, "\n\n")).Draw(r.t, "order") {
		if rapid.IntRange(0, 9).Draw(r.t, "directive") == 0 {
			files[i%len(files)] += fmt.Sprintf("\n//line template%d.y:%d\n", i, 100*i+1)
		}
		files[i%len(files)] += strings.TrimSpace(declaration) + "\n"
	}
	return sourcePackage{Name: name, Files: files}
}
