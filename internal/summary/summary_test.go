package summary

import (
	"bytes"
	"encoding/gob"
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/tools/go/analysis"

	"github.com/startuplint/startuplint/internal/ir"
)

const source = `package shop

import (
	"errors"
	"log"
)

func open()
func stock() error
func sell()
func restock()

func giveUp() { log.Fatal("closed") }

func checked() error {
	if err := stock(); err != nil {
		return errors.New("no stock")
	}
	sell()
	return nil
}

func logged() {
	if err := stock(); err != nil {
		log.Println(err)
	}
	sell()
}

func fatal() {
	if stock() != nil {
		giveUp()
	}
	sell()
}

const stocktaking = false

func label(string)

func quiet() {
	if stocktaking {
		restock()
	}
	label("by-owner")
	label("sold %d")
}

func early(stocked bool) {
	if !stocked {
		open()
		return
	}
	defer restock()
	if stock() != nil {
		defer sell()
	}
}

func daily(days int) {
	defer restock()
	for range days {
		sell()
		open()
	}
}
`

// summarize returns the fact of a package with one file.
func summarize(t *testing.T) *fact {
	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, "shop.go", source, parser.ParseComments)
	require.NoError(t, err)
	info := &types.Info{
		Types: map[ast.Expr]types.TypeAndValue{}, Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{},
		Scopes: map[ast.Node]*types.Scope{}, Selections: map[*ast.SelectorExpr]*types.Selection{},
	}
	pkg, err := (&types.Config{Importer: importer.Default()}).Check("example.com/shop", fset, []*ast.File{file}, info)
	require.NoError(t, err)
	var exported *fact
	_, err = Analyzer.Run(&analysis.Pass{
		Fset: fset, Files: []*ast.File{file}, Pkg: pkg, TypesInfo: info,
		ImportPackageFact: func(*types.Package, analysis.Fact) bool { return false },
		ExportPackageFact: func(f analysis.Fact) { exported = f.(*fact) },
	})
	require.NoError(t, err)
	return exported
}

// calls returns a function's summary, and a way to find its call of another function.
func calls(t *testing.T, f *fact, name string) (*ir.Func, func(callee string) ir.Ref) {
	fn := f.packages[0].Open().Func("example.com/shop." + name)
	require.NotNil(t, fn, name)
	return fn, func(callee string) ir.Ref {
		i := slices.IndexFunc(fn.Ops, func(op ir.Op) bool { return op.Kind == ir.Call && ir.ShortName(op.Name) == callee })
		require.GreaterOrEqual(t, i, 0, callee)
		return ir.Ref(i)
	}
}

func TestAssumeTellsWhatAFailureDoes(t *testing.T) {
	f := summarize(t)
	for name, heeded := range map[string]bool{"checked": true, "logged": false, "fatal": true} {
		fn, call := calls(t, f, name)
		failure := fn.Assume(call("stock"), ir.NonZero)
		assert.Equal(t, heeded, failure.Skips(call("sell")), name)
		assert.Equal(t, !heeded, failure.Ignored(), name)
		assert.True(t, fn.Assume(call("stock"), ir.IsZero).Reaches(call("sell")), name)
	}
}

func TestOrderInALoopIsThatOfTheFirstTurn(t *testing.T) {
	fn, call := calls(t, summarize(t), "daily")
	assert.True(t, fn.Precedes(call("sell"), call("open")))
	assert.False(t, fn.Precedes(call("open"), call("sell")))
	assert.True(t, fn.InLoop(call("open")))
	assert.True(t, fn.Precedes(call("open"), call("restock")), "a deferred call comes last")
	assert.False(t, fn.InLoop(call("restock")))
}

func TestDeferredCallKeepsItsBranch(t *testing.T) {
	fn, call := calls(t, summarize(t), "early")
	assert.False(t, fn.Precedes(call("open"), call("restock")))
	assert.True(t, fn.Dominates(call("stock"), call("restock")))
	assert.True(t, fn.Precedes(call("sell"), call("restock")))
	assert.False(t, fn.Dominates(call("sell"), call("restock")))
}

func TestBranchOnAConstantKeepsOneWay(t *testing.T) {
	fn, _ := calls(t, summarize(t), "quiet")
	assert.False(t, slices.ContainsFunc(fn.Ops, func(op ir.Op) bool { return ir.ShortName(op.Name) == "restock" }))
}

func TestOnlyTextThatMayBeANameIsKept(t *testing.T) {
	fn, _ := calls(t, summarize(t), "quiet")
	var texts []string
	for ref := range fn.Ops {
		if text, ok := fn.Text(ir.Ref(ref)); ok {
			texts = append(texts, text)
		}
	}
	assert.Equal(t, []string{"by-owner"}, texts)
}

func TestFactEncodesTheSameWayEveryTimeAndSurvives(t *testing.T) {
	encode := func(f *fact) []byte {
		var out bytes.Buffer
		require.NoError(t, gob.NewEncoder(&out).Encode(f))
		return out.Bytes()
	}
	original := summarize(t)
	data := encode(original)
	assert.Equal(t, data, encode(summarize(t)))

	decoded := new(fact)
	require.NoError(t, gob.NewDecoder(bytes.NewReader(data)).Decode(decoded))
	assert.Equal(t, data, encode(decoded))
	fn, call := calls(t, decoded, "fatal")
	assert.True(t, fn.Assume(call("stock"), ir.NonZero).Skips(call("sell")))
}

func TestUses(t *testing.T) {
	app := ir.Origin{Path: "example.com/app", Module: "example.com/app"}
	for name, c := range map[string]struct {
		imported ir.Origin
		want     bool
	}{
		"same module":                     {ir.Origin{Path: "example.com/app/db", Module: "example.com/app"}, true},
		"standard library":                {ir.Origin{Path: "net/http"}, false},
		"modelled library":                {ir.Origin{Path: "k8s.io/client-go/tools/cache", Module: "k8s.io/client-go", Version: "v0.37.2"}, false},
		"replaced folder":                 {ir.Origin{Path: "example.com/lib", Module: "example.com/lib", Version: "v0.0.0"}, true},
		"named like the standard library": {ir.Origin{Path: "database/app/store", Module: "database/app"}, true},
		"inside the standard library":     {ir.Origin{Path: "crypto/internal/boring"}, false},
		"published":                       {ir.Origin{Path: "example.com/sdk", Module: "example.com/sdk", Version: "v1.2.3"}, false},
		"published, with informers": {ir.Origin{
			Path: "example.com/kit", Module: "example.com/kit", Version: "v1.2.3", Imports: []string{"k8s.io/client-go/tools/cache"},
		}, true},
	} {
		assert.Equal(t, c.want, Uses(app, c.imported), name)
	}
}
