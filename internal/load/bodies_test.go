package load

import (
	"fmt"
	"go/ast"
	"go/build"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var bodyCases = map[string]string{
	"\nfunc f() {\n\tg()\n}\nvar x = T{1}":                        "\nfunc f() {\n\n}\nvar x = T{1}",
	"\nfunc f() { _ = \"}\\\"\" + `}\n` /* } */ + '}' // }\n}":    "\nfunc f() {\n\n}",
	"\nfunc (t T[X]) f(struct{ a int }) interface{ M() } { g() }": "\nfunc (t T[X]) f(struct{ a int }) interface{ M() } {}",
	"\nfunc f() struct {\n\ta int\n} { g() }":                     "\nfunc f() struct {\n\ta int\n} {}",
	"\nfunc f() struct /**/ { a int }":                            "\nfunc f() struct /**/ { a int }",
	"\nfunc inAssembly()\nvar x = [...]int{1}":                    "\nfunc inAssembly()\nvar x = [...]int{1}",
	"\nfunc inAssembly(); var x = [...]int{1}":                    "\nfunc inAssembly(); var x = [...]int{1}",
	"\nvar s = `\nfunc f() { g() }`":                              "\nvar s = `\nfunc f() { g() }`",
	"\nfunc unclosed() { g(\"":                                    "\nfunc unclosed() {",
}

func TestEmptyBodies(t *testing.T) {
	for source, want := range bodyCases {
		assert.Equal(t, want, string(emptyBodies([]byte(source))))
	}
}

// outline lists, with their lines, the nodes of a file that lie outside function bodies.
func outline(source []byte) (nodes []string, _ error) {
	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, "", source, parser.SkipObjectResolution)
	if err != nil {
		return nil, err
	}
	ast.Inspect(file, func(n ast.Node) bool {
		if n != nil {
			nodes = append(nodes, fmt.Sprintf("%T %d", n, fset.PositionFor(n.Pos(), false).Line))
		}
		_, isBody := n.(*ast.BlockStmt)
		return !isBody
	})
	return nodes, nil
}

func librarySources(t testing.TB) (sources [][]byte) {
	files, err := filepath.Glob(filepath.Join(build.Default.GOROOT, "src", "go", "[pst]*", "*.go"))
	require.NoError(t, err)
	require.NotEmpty(t, files)
	for _, file := range files {
		source, err := os.ReadFile(file)
		require.NoError(t, err)
		sources = append(sources, source)
	}
	return sources
}

func assertSameOutline(t *testing.T, source []byte) {
	emptied := emptyBodies(slices.Clone(source))
	if want, err := outline(source); err == nil {
		got, err := outline(emptied)
		require.NoError(t, err)
		require.Equal(t, want, got)
	}
}

func TestEmptyBodiesKeepsRealDeclarations(t *testing.T) {
	for _, source := range librarySources(t) {
		assertSameOutline(t, source)
	}
}

func FuzzEmptyBodies(f *testing.F) {
	for source := range bodyCases {
		f.Add([]byte("package p" + source))
	}
	f.Fuzz(assertSameOutline)
}

func BenchmarkParse(b *testing.B) {
	sources := librarySources(b)
	for name, prepare := range map[string]func([]byte) []byte{"whole": slices.Clip[[]byte], "emptied": emptyBodies} {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				for _, source := range sources {
					_, err := parser.ParseFile(token.NewFileSet(), "", prepare(slices.Clone(source)), parser.SkipObjectResolution)
					require.NoError(b, err)
				}
			}
		})
	}
}
