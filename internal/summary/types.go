package summary

import (
	"go/types"
	"strings"

	"github.com/startuplint/startuplint/internal/known"
)

// A description is all that a summary keeps of a type.
type description struct {
	class   Class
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
	case Duration, Context, Resource, Function, Channel:
		d.tracked = true
	case Interface, Struct:
		d.tracked = !known.IsData(t)
	case Pointer:
		d.tracked = !known.IsData(t) && (cache.describe(pointee(t)).tracked || d.name != "")
	case Slice, Map:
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

func classOf(t types.Type) Class {
	_, pointer := t.Underlying().(*types.Pointer)
	switch {
	case known.IsLogger(t):
		return Logger
	case pointer:
		return Pointer
	case types.Identical(t, errorType):
		return Error
	case known.IsContext(t):
		return Context
	case known.IsTime(t):
		return Time
	case known.IsDuration(t):
		return Duration
	case known.IsResourceName(t):
		return Resource
	}
	switch u := t.Underlying().(type) {
	case *types.Basic:
		switch {
		case u.Info()&types.IsBoolean != 0:
			return Bool
		case u.Info()&types.IsNumeric != 0:
			return Number
		case u.Info()&types.IsString != 0:
			return Text
		}
	case *types.Interface:
		return Interface
	case *types.Signature:
		return Function
	case *types.Chan:
		return Channel
	case *types.Slice:
		return Slice
	case *types.Map:
		return Map
	case *types.Struct, *types.Array:
		return Struct
	}
	return Other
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

// ShortName returns the part of an ID or a type's name after the last dot.
func ShortName(id string) string { return id[strings.LastIndexByte(id, '.')+1:] }
