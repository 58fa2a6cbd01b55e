package summary

import (
	"go/types"
	"strings"

	"github.com/startuplint/startuplint/internal/ir"
	"github.com/startuplint/startuplint/internal/known"
)

// A description is all that a summary keeps of a type.
type description struct {
	class   ir.Class
	shape   known.Shape
	name    string
	tracked bool
	foreign bool
}

// descriptions caches describe, since method lookups are costly.
type descriptions map[types.Type]description

func (cache descriptions) describe(t types.Type) description {
	if d, ok := cache[t]; ok {
		return d
	}
	// A type such as "type T []T" refers to itself.
	cache[t] = description{}
	d := description{class: classOf(t), name: typeName(t)}
	if named := known.Named(t); named != nil && named.Obj().Pkg() != nil {
		d.foreign = known.IsLibrary(named.Obj().Pkg().Path())
	}
	var resource types.Type
	if d.shape, resource = known.ShapeOf(t); resource != nil {
		d.name = typeName(resource)
	}
	switch d.class {
	case ir.Duration, ir.Context, ir.Resource, ir.Function, ir.Channel:
		d.tracked = true
	case ir.Interface, ir.Struct:
		d.tracked = !known.IsData(t)
	case ir.Pointer:
		d.tracked = !known.IsData(t) && (cache.describe(pointee(t)).tracked || d.name != "")
	case ir.Slice, ir.Map:
		element := cache.describe(t.Underlying().(interface{ Elem() types.Type }).Elem())
		d.tracked = element.tracked && !known.IsData(t)
		if d.name == "" {
			d.name = element.name
		}
	}
	cache[t] = d
	return d
}

var errorType = types.Universe.Lookup("error").Type()

func classOf(t types.Type) ir.Class {
	_, pointer := t.Underlying().(*types.Pointer)
	switch {
	case known.IsLogger(t):
		return ir.Logger
	case pointer:
		return ir.Pointer
	case types.Identical(t, errorType):
		return ir.Error
	case known.IsContext(t):
		return ir.Context
	case known.IsTime(t):
		return ir.Time
	case known.IsDuration(t):
		return ir.Duration
	case known.IsResourceName(t):
		return ir.Resource
	}
	switch u := t.Underlying().(type) {
	case *types.Basic:
		switch {
		case u.Info()&types.IsBoolean != 0:
			return ir.Bool
		case u.Info()&types.IsNumeric != 0:
			return ir.Number
		case u.Info()&types.IsString != 0:
			return ir.Text
		}
	case *types.Interface:
		return ir.Interface
	case *types.Signature:
		return ir.Function
	case *types.Chan:
		return ir.Channel
	case *types.Slice:
		return ir.Slice
	case *types.Map:
		return ir.Map
	case *types.Struct, *types.Array:
		return ir.Struct
	}
	return ir.Other
}

// typeName spells the named type that t is or points to as "path.Name", without type arguments.
func typeName(t types.Type) string {
	named := known.Named(t)
	if named == nil {
		return ""
	}
	if named.Obj().Pkg() == nil {
		return named.Obj().Name()
	}
	return named.Obj().Pkg().Path() + "." + named.Obj().Name()
}

// member returns a function's package path, and its name as "Func" or "Type.Method".
func member(fn *types.Func) (path, name string) {
	fn = fn.Origin()
	if fn.Pkg() != nil {
		path = fn.Pkg().Path()
	}
	recv := fn.Signature().Recv()
	if recv == nil {
		return path, fn.Name()
	}
	if named := known.Named(recv.Type()); named != nil {
		return path, named.Obj().Name() + "." + fn.Name()
	}
	return path, "interface." + fn.Name()
}

// methodNames lists the methods of an interface type, separated by spaces.
func methodNames(t types.Type) string {
	iface, ok := t.Underlying().(*types.Interface)
	if !ok {
		return ""
	}
	names := make([]string, 0, iface.NumMethods())
	for method := range iface.Methods() {
		names = append(names, method.Name())
	}
	return strings.Join(names, " ")
}

func pointee(t types.Type) types.Type {
	if pointer, ok := t.Underlying().(*types.Pointer); ok {
		return pointer.Elem()
	}
	return t
}
