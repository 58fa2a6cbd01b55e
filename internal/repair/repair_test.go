package repair_test

import (
	"go/format"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/aymanbagabas/go-udiff"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/tools/go/analysis/checker"
	"golang.org/x/tools/go/packages"
	"golang.org/x/tools/imports"
	"golang.org/x/tools/txtar"

	"github.com/startuplint/startuplint/analyzers"
	"github.com/startuplint/startuplint/analyzers/settings"
	"github.com/startuplint/startuplint/internal/check"
	"github.com/startuplint/startuplint/internal/checktest"
)

// An archive in testdata holds programs as PROGRAM/FILE.go. A line that begins with "-" is there only before the fixes,
// and one with "+" only after them. A program with no such line has a finding, and must get no fix. A file with no
// package clause gets one, and the imports that it uses. The archive's comment is added to each main.go.
const header = `import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"sync"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/client-go/informers"
	coreinformers "k8s.io/client-go/informers/core/v1"
	"k8s.io/client-go/kubernetes"
	corelisters "k8s.io/client-go/listers/core/v1"
	"k8s.io/client-go/tools/cache"
)
`

var (
	added   = regexp.MustCompile(`(?m)^\+(.*\n)`)
	removed = regexp.MustCompile(`(?m)^-(.*\n)`)
)

// files holds source text by its path below GOPATH/src.
type files map[string]string

func readPrograms(t *testing.T) (before, after files) {
	before, after = files{}, files{}
	archives, err := filepath.Glob("testdata/*.txtar")
	require.NoError(t, err)
	for _, name := range archives {
		archive, err := txtar.ParseFile(name)
		require.NoError(t, err)
		for _, file := range archive.Files {
			name, text := path.Join("programs", strings.TrimSuffix(filepath.Base(name), ".txtar"), file.Name), string(file.Data)
			if path.Base(name) == "main.go" {
				text = strings.TrimRight(text+"\n"+string(archive.Comment), "\n") + "\n"
			}
			before[name] = complete(t, name, removed.ReplaceAllString(added.ReplaceAllString(text, ""), "$1"))
			after[name] = complete(t, name, added.ReplaceAllString(removed.ReplaceAllString(text, ""), "$1"))
		}
	}
	return before, after
}

func complete(t *testing.T, name, text string) string {
	if !strings.HasPrefix(text, "package ") {
		tidy, err := imports.Process(name, []byte("package "+strings.TrimSuffix(path.Base(name), ".go")+"\n\n"+header+text), nil)
		require.NoError(t, err, name)
		text = string(tidy)
	}
	if strings.Contains(name, "crlf") {
		return strings.ReplaceAll(text, "\n", "\r\n")
	}
	return text
}

// lint type-checks the programs and returns their findings, notes too, by program. Paths in edits are those of files.
func lint(t *testing.T, programs files, pattern string) map[string][]check.Finding {
	gopath := t.TempDir()
	for name, text := range programs {
		checktest.Write(t, filepath.Join(gopath, "src", name), text)
	}
	libraries, err := filepath.Abs("../../testdata")
	require.NoError(t, err)
	loaded, err := packages.Load(&packages.Config{
		Mode: packages.LoadAllSyntax, Dir: gopath,
		Env: append(os.Environ(), "GOPATH="+gopath+string(filepath.ListSeparator)+libraries, "GO111MODULE=off", "GOWORK=off", "GOFLAGS="),
	}, pattern)
	require.NoError(t, err)
	for _, pkg := range loaded {
		require.Empty(t, pkg.Errors, pkg.PkgPath)
	}
	graph, err := checker.Analyze(analyzers.New(settings.Settings{Severity: "note"}), loaded, nil)
	require.NoError(t, err)
	found := map[string][]check.Finding{}
	for _, root := range graph.Roots {
		require.NoError(t, root.Err)
		for _, f := range root.Result.(*check.Result).Findings {
			for i := 0; f.Fix != nil && i < len(f.Fix.Edits); i++ {
				f.Fix.Edits[i].File = strings.TrimPrefix(filepath.ToSlash(f.Fix.Edits[i].File), filepath.ToSlash(gopath)+"/src/")
			}
			found[programOf(root.Package.PkgPath)] = append(found[programOf(root.Package.PkgPath)], f)
		}
	}
	return found
}

func programOf(name string) string { return path.Join(strings.Split(name, "/")[:3]...) }

// apply makes the edits of some findings' fixes, each once, and formats nothing.
func apply(t *testing.T, before files, findings ...check.Finding) files {
	edits := map[string][]udiff.Edit{}
	for _, f := range findings {
		for i := 0; f.Fix != nil && i < len(f.Fix.Edits); i++ {
			e := f.Fix.Edits[i]
			if edit := (udiff.Edit{Start: e.Start, End: e.End, New: e.Text}); !slices.Contains(edits[e.File], edit) {
				edits[e.File] = append(edits[e.File], edit)
			}
		}
	}
	edited := files{}
	for name := range edits {
		text, err := udiff.Apply(before[name], edits[name])
		require.NoError(t, err, name)
		edited[name] = text
	}
	return edited
}

func TestFixes(t *testing.T) {
	before, after := readPrograms(t)
	found, left := lint(t, before, "programs/..."), lint(t, after, "programs/...")
	programs := map[string][]string{}
	for name := range before {
		programs[programOf(name)] = append(programs[programOf(name)], name)
	}
	for program, names := range programs {
		t.Run(strings.TrimPrefix(program, "programs/"), func(t *testing.T) {
			require.NotEmpty(t, found[program], "the program has a finding")
			edited := apply(t, before, found[program]...)
			for _, name := range names {
				if before[name] == after[name] {
					assert.Empty(t, edited[name], "%s is left alone", name)
					continue
				}
				assert.Empty(t, udiff.Unified("want", "got", after[name], edited[name]), "after %q", messages(found[program]))
				assert.Empty(t, messages(left[program]), "nothing is left")
			}
			if strings.HasSuffix(program, "conditionalstart") {
				assert.Contains(t, found[program][0].Message, "after this start", "no message proposes a wait that can hang")
			}
			for _, f := range found[program] {
				assertFormatted(t, apply(t, before, f))
			}
		})
	}
}

// The analyzer's wrong programs were not written for the fixes, so they try forms that nobody has thought of here.
func TestFixesToTheAnalyzersPrograms(t *testing.T) {
	const pattern = "informersync/.../broken/..."
	before, sources := files{}, os.DirFS("../../testdata/src")
	require.NoError(t, fs.WalkDir(sources, "informersync", func(name string, _ fs.DirEntry, err error) error {
		if strings.Contains(name, "/broken/") && path.Ext(name) == ".go" {
			before[name] = checktest.Read(t, filepath.Join("../../testdata/src", name))
		}
		return err
	}))
	found, after := lint(t, before, pattern), maps.Clone(before)
	for _, findings := range found {
		maps.Copy(after, apply(t, before, findings...))
	}
	require.NotEqual(t, before, after)
	left := lint(t, after, pattern)
	for program, findings := range found {
		unfixed := slices.DeleteFunc(findings, func(f check.Finding) bool { return f.Fix != nil })
		assert.ElementsMatch(t, messages(unfixed), messages(left[program]), program)
	}
}

func assertFormatted(t *testing.T, edited files) {
	for name, text := range edited {
		formatted, err := format.Source([]byte(text))
		require.NoError(t, err, name)
		assert.Equal(t, string(formatted), strings.ReplaceAll(text, "\r", ""), "an editor applies one fix, and need not format")
	}
}

func messages(findings []check.Finding) (all []string) {
	for _, f := range findings {
		all = append(all, f.Message)
	}
	return all
}
