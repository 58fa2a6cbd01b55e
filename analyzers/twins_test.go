package analyzers_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/tools/txtar"

	"github.com/startuplint/startuplint/internal/check"
)

// Each file of an archive in testdata/twins is a main package and its correction, written as a diff: a line that begins
// with "-" is only in the wrong program, and one with "+" only in the right one. "// want CHECK SEVERITY" marks the one
// finding of the wrong program. A file without that mark is a right program with no twin. All share common.txt.
func TestTwins(t *testing.T) {
	common, err := os.ReadFile("testdata/twins/common.txt")
	require.NoError(t, err)
	archives, err := filepath.Glob("testdata/twins/*.txtar")
	require.NoError(t, err)
	require.NotEmpty(t, archives)
	for _, name := range archives {
		archive, err := txtar.ParseFile(name)
		require.NoError(t, err)
		for _, file := range archive.Files {
			t.Run(strings.TrimSuffix(filepath.Base(name), ".txtar")+"/"+file.Name, func(t *testing.T) {
				wrong, right := twin(file, '+'), twin(file, '-')
				assert.Empty(t, findingsOf(t, right, string(common)), "the right program")
				if wrong != right {
					assert.Equal(t, []string{wanted(t, wrong)}, findingsOf(t, wrong, string(common)), "the wrong program")
				}
			})
		}
	}
}

// twin returns a file without the lines that begin with a mark.
func twin(file txtar.File, without byte) string {
	var source strings.Builder
	for line := range strings.Lines(string(file.Data)) {
		if line[0] != without {
			source.WriteString(line[1:])
		}
	}
	return source.String()
}

func wanted(t *testing.T, source string) string {
	before, after, ok := strings.Cut(source, "// want ")
	require.True(t, ok, "the wrong program marks no finding")
	want, _, _ := strings.Cut(after, "\n")
	return fmt.Sprintf("main/0.go:%d %s", strings.Count(before, "\n")+1, want)
}

func findingsOf(t *testing.T, files ...string) (found []string) {
	for _, action := range analyze(t, typeCheck(t, []sourcePackage{{Name: "main", Files: files}})).Roots {
		for _, f := range action.Result.(*check.Result).Findings {
			t.Log(f.Message)
			found = append(found, fmt.Sprintf("%s:%d %s %s", f.File, f.Line, f.Check, f.Severity))
		}
	}
	return found
}
