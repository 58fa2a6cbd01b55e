package exportdata

import (
	"fmt"
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// A copier imports a package by passing the original through Encode and Decode.
type copier struct {
	fset     *token.FileSet
	original map[string]*types.Package
	copies   map[string]*types.Package
}

func newCopier() *copier {
	return &copier{token.NewFileSet(), map[string]*types.Package{}, map[string]*types.Package{"unsafe": types.Unsafe}}
}

func (c *copier) Import(path string) (_ *types.Package, err error) {
	if c.copies[path] == nil {
		data, _ := Encode(c.fset, c.original[path])
		c.copies[path], err = Decode(c.fset, path, data, c.Import)
	}
	return c.copies[path], err
}

func (c *copier) check(t *testing.T, path, source string) (errs []error) {
	file, err := parser.ParseFile(c.fset, path+".go", source, 0)
	require.NoError(t, err)
	config := types.Config{Importer: c, Error: func(err error) { errs = append(errs, err) }}
	c.original[path], _ = config.Check(path, c.fset, []*ast.File{file}, nil)
	return errs
}

// describe spells all that an importer can learn of the exported objects.
func describe(fset *token.FileSet, pkg *types.Package) string {
	var out strings.Builder
	spell := func(object types.Object) {
		at := fset.Position(object.Pos())
		fmt.Fprintln(&out, at.Filename, at.Line, object)
	}
	for _, name := range pkg.Scope().Names() {
		object := pkg.Scope().Lookup(name)
		if !object.Exported() {
			continue
		}
		spell(object)
		fmt.Fprintln(&out, object.Type().Underlying())
		if c, ok := object.(*types.Const); ok {
			fmt.Fprintln(&out, c.Val().Kind(), c.Val().ExactString())
		}
		for _, receiver := range []types.Type{object.Type(), types.NewPointer(object.Type())} {
			for method := range types.NewMethodSet(receiver).Methods() {
				spell(method.Obj())
			}
		}
	}
	return out.String()
}

func (c *copier) wantFaithfulCopy(t *testing.T, path string) {
	decoded, err := c.Import(path)
	require.NoError(t, err)
	assert.Equal(t, describe(c.fset, c.original[path]), describe(c.fset, decoded))
}

const library = `package library
import "unsafe"
const (
	Third, Huge, Whole, Tiny = 1.0 / 3, -1 << 200, 2.0, -1e-5000
	Turn, Letter, Text, Yes  = 1 - 2.5i, 'x', "a\xff", 1 < 2
)
type Number interface{ ~int | ~float64 }
type Ordered[T any] interface{ Less(T) bool }
type Tree[T Ordered[T]] struct{ left, Right *Tree[T] }
func (t *Tree[E]) Walk(visit func(E) bool) (_ []E, ok bool) { return }
type Set[K comparable] = map[K]*node[K]
type node[K comparable] struct{ siblings Set[K] }
type Link = *chain
type chain struct {
	Next Link "json:\"next\""
	error
	raw [4]unsafe.Pointer
}
type Closer interface{ Close() error; sealed(Closer, ...byte) }
type Copy Closer
type Failure error
type Base struct{ Closer }
var Hidden = make(<-chan struct{ In interface{ Self() Link } })
func Sum[S ~[]N, N Number](S) N { panic(0) }
func New() *chain { return nil }
`

const user = `package user
import "library"
type Key int
func (Key) Less(Key) bool { return false }
type Keys library.Tree[Key]
type Less library.Ordered[Key]
var Walk = new(library.Tree[Key]).Walk
var Members library.Set[string]
var Chain library.Link = (<-library.Hidden).In.Self().Next
type Wrapper struct{ library.Base }
var _ library.Copy = Wrapper{}
var Total float64 = library.Sum([]float64{library.Third})
var _ error = library.New()
`

func TestImportersSeeTheSameDeclarations(t *testing.T) {
	c := newCopier()
	require.Empty(t, c.check(t, "library", library))
	c.wantFaithfulCopy(t, "library")
	require.Empty(t, c.check(t, "user", user))
	c.wantFaithfulCopy(t, "user")
	assert.Empty(t, c.check(t, "top", `package top; import ("library"; "user"); var _ library.Link = user.Chain`))
}

func TestBrokenPackageKeepsItsSoundDeclarations(t *testing.T) {
	c := newCopier()
	require.NotEmpty(t, c.check(t, "broken", `package broken
		type Loop struct{ Loop }
		type Self = Self
		type Twice int
		type Twice string
		type List[T Missing] []T
		func (List[A, B]) M() {}
		func (missing) M() {}
		func Many(rest ...Missing) {}
		var Short List[int, int]
		var Long [Missing]int
		const Unknown = missing
		func Sound() int { return 1 }`))
	assert.Empty(t, c.check(t, "user", `package user; import "broken"; var N int = broken.Sound()`))
}

func TestOnlyAChangeThatImportersCanSeeChangesTheData(t *testing.T) {
	encode := func(source string) string {
		c := newCopier()
		require.Empty(t, c.check(t, "p", "package p\n"+source))
		data, _ := Encode(c.fset, c.original["p"])
		return string(data)
	}
	before := encode("func F() t { return 1 }\ntype t int")
	assert.Equal(t, before, encode("func  F() t { return 2 }\ntype t int\n\nfunc helper() {} // New."))
	assert.NotEqual(t, before, encode("func F() t { return 1 }\ntype t uint"))
	assert.NotEqual(t, before, encode("\nfunc F() t { return 1 }\ntype t int"))
}

func TestStandardLibrary(t *testing.T) {
	c := newCopier()
	fromSource := importer.ForCompiler(c.fset, "source", nil)
	var add func(*types.Package)
	add = func(pkg *types.Package) {
		if c.original[pkg.Path()] == nil && pkg != types.Unsafe {
			c.original[pkg.Path()] = pkg
			for _, imported := range pkg.Imports() {
				add(imported)
			}
		}
	}
	for _, path := range []string{"go/types", "log/slog", "unique", "math/cmplx"} {
		pkg, err := fromSource.Import(path)
		require.NoError(t, err)
		add(pkg)
	}
	for path := range c.original {
		c.wantFaithfulCopy(t, path)
	}
}
