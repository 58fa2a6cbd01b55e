package exportdata

import (
	"fmt"
	"go/constant"
	"go/token"
	"go/types"
	"strconv"
)

// Encode returns the exported declarations of pkg with the unexported types that they reach, and the paths of the
// packages that the data refers to. The same declarations on the same lines give the same bytes.
func Encode(fset *token.FileSet, pkg *types.Package) (data []byte, refers []string) {
	e := &encoder{fset: fset, pkg: pkg, numbers: map[types.Type]int{}, alike: map[string]int{}}
	e.packages.number(pkg.Path())
	var exported []types.Object
	for _, name := range pkg.Scope().Names() {
		if token.IsExported(name) {
			exported = append(exported, pkg.Scope().Lookup(name))
		}
	}
	var tail record
	e.text(&tail, pkg.Name())
	tail.number(len(exported))
	for _, object := range exported {
		e.object(&tail, object)
	}

	var out record
	refers = e.packages.items[1:]
	texts := func(items []string) {
		out.number(len(items))
		for _, item := range items {
			out.bytes([]byte(item))
		}
	}
	texts(e.strings.items)
	out.number(len(e.files.items))
	for i, name := range e.files.items {
		out.bytes([]byte(name))
		out.number(e.lastLines[i])
	}
	texts(refers)
	out.number(len(e.types))
	for _, r := range e.types {
		out.bytes(r)
	}
	return append(out, tail...), refers
}

// A table numbers texts in the order in which it meets them.
type table struct {
	items   []string
	numbers map[string]int
}

func (t *table) number(item string) int {
	n, known := t.numbers[item]
	if !known {
		if t.numbers == nil {
			t.numbers = map[string]int{}
		}
		n = len(t.items)
		t.items, t.numbers[item] = append(t.items, item), n
	}
	return n
}

type encoder struct {
	fset                     *token.FileSet
	pkg                      *types.Package
	strings, files, packages table
	lastLines                []int
	types                    []record
	numbers                  map[types.Type]int
	// alike has the types that have no identity, by their record, so that each is written once.
	alike map[string]int
}

func (e *encoder) text(r *record, s string) { r.number(e.strings.number(s)) }

func (e *encoder) position(r *record, pos token.Pos) {
	p := e.fset.Position(pos)
	r.number(p.Line)
	if !p.IsValid() {
		return
	}
	file := e.files.number(p.Filename)
	if file == len(e.lastLines) {
		e.lastLines = append(e.lastLines, 0)
	}
	e.lastLines[file] = max(e.lastLines[file], p.Line)
	r.number(file)
}

// head writes what all objects have.
func (e *encoder) head(r *record, object types.Object) {
	e.position(r, object.Pos())
	if object.Pkg() == nil {
		r.number(0) // It is part of the predeclared error.
	} else {
		r.number(e.packages.number(object.Pkg().Path()))
	}
	e.text(r, object.Name())
}

func (e *encoder) object(r *record, object types.Object) {
	switch object := object.(type) {
	case *types.TypeName:
		r.tag(tagType)
		e.variable(r, object)
	case *types.Const:
		r.tag(tagConst)
		e.variable(r, object)
		e.value(r, object.Val())
	case *types.Var:
		r.tag(tagVar)
		e.variable(r, object)
	case *types.Func:
		r.tag(tagFunc)
		e.head(r, object)
		e.signature(r, object.Signature(), nil)
	}
}

func (e *encoder) variable(r *record, object types.Object) {
	e.head(r, object)
	e.typ(r, object.Type())
}

func (e *encoder) value(r *record, v constant.Value) {
	r.number(int(v.Kind()))
	switch v.Kind() {
	case constant.Bool:
		r.flag(constant.BoolVal(v))
	case constant.String:
		e.text(r, constant.StringVal(v))
	case constant.Int, constant.Float:
		e.text(r, v.ExactString())
	case constant.Complex:
		e.value(r, constant.Real(v))
		e.value(r, constant.Imag(v))
	}
}

func (e *encoder) typ(r *record, t types.Type) {
	n, known := e.numbers[t]
	if !known {
		n = e.add(t)
	}
	r.number(n)
}

func (e *encoder) add(t types.Type) int {
	var r record
	if e.declares(t) {
		// It may mention itself, so it needs its number first.
		n := len(e.types)
		e.types, e.numbers[t] = append(e.types, nil), n
		e.declaration(&r, t)
		e.types[n] = r
		return n
	}
	e.literal(&r, t)
	n, known := e.alike[string(r)]
	if !known {
		n = len(e.types)
		e.types, e.alike[string(r)] = append(e.types, r), n
	}
	e.numbers[t] = n
	return n
}

// A namedType is a *types.Named or a *types.Alias.
type namedType interface {
	types.Type
	Obj() *types.TypeName
	TypeArgs() *types.TypeList
}

// declares reports whether the type has an identity, and has it from this package.
func (e *encoder) declares(t types.Type) bool {
	switch t := t.(type) {
	case *types.TypeParam:
		return true
	case namedType:
		return t.Obj().Pkg() == e.pkg && t.TypeArgs().Len() == 0
	}
	return false
}

func (e *encoder) declaration(r *record, t types.Type) {
	switch t := t.(type) {
	case *types.TypeParam:
		r.tag(tagTypeParam)
		e.head(r, t.Obj())
		e.typ(r, t.Constraint())
	case *types.Alias:
		r.tag(tagAlias)
		e.head(r, t.Obj())
		e.typeParams(r, t.TypeParams())
		e.typ(r, t.Rhs())
	case *types.Named:
		r.tag(tagNamed)
		e.head(r, t.Obj())
		e.typeParams(r, t.TypeParams())
		e.typ(r, t.Underlying())
		r.number(t.NumMethods())
		for method := range t.Methods() {
			e.head(r, method)
			e.signature(r, method.Signature(), method.Signature().Recv())
		}
	}
}

func (e *encoder) literal(r *record, t types.Type) {
	switch t := t.(type) {
	case *types.Basic:
		if t != types.Typ[t.Kind()] {
			r.tag(tagUniverse) // byte or rune
			e.text(r, t.Name())
			return
		}
		r.tag(tagBasic)
		r.number(int(t.Kind()))
	case namedType:
		e.reference(r, t)
	case *types.Pointer:
		r.tag(tagPointer)
		e.typ(r, t.Elem())
	case *types.Slice:
		r.tag(tagSlice)
		e.typ(r, t.Elem())
	case *types.Array:
		r.tag(tagArray)
		e.typ(r, t.Elem())
		e.text(r, strconv.FormatInt(t.Len(), 10))
	case *types.Map:
		r.tag(tagMap)
		e.typ(r, t.Key())
		e.typ(r, t.Elem())
	case *types.Chan:
		r.tag(tagChan)
		r.number(int(t.Dir()))
		e.typ(r, t.Elem())
	case *types.Struct:
		r.tag(tagStruct)
		r.number(t.NumFields())
		for i := range t.NumFields() {
			e.variable(r, t.Field(i))
			r.flag(t.Field(i).Embedded())
			e.text(r, t.Tag(i))
		}
	case *types.Signature:
		r.tag(tagSignature)
		e.signature(r, t, nil)
	case *types.Interface:
		if t == anyInterface {
			r.tag(tagAny)
			return
		}
		r.tag(tagInterface)
		e.iface(r, t)
	case *types.Union:
		r.tag(tagUnion)
		r.number(t.Len())
		for term := range t.Terms() {
			r.flag(term.Tilde())
			e.typ(r, term.Type())
		}
	default:
		panic(fmt.Sprintf("cannot export a %T", t))
	}
}

func (e *encoder) reference(r *record, t namedType) {
	switch object := t.Obj(); {
	case t.TypeArgs().Len() > 0:
		r.tag(tagInstance)
		e.typ(r, origin(t))
		r.number(t.TypeArgs().Len())
		for argument := range t.TypeArgs().Types() {
			e.typ(r, argument)
		}
	case object.Pkg() == nil:
		r.tag(tagUniverse)
		e.text(r, object.Name())
	default:
		r.tag(tagImported)
		r.number(e.packages.number(object.Pkg().Path()))
		e.text(r, object.Name())
	}
}

func origin(instance namedType) types.Type {
	if alias, ok := instance.(*types.Alias); ok {
		return alias.Origin()
	}
	return instance.(*types.Named).Origin()
}

func (e *encoder) iface(r *record, t *types.Interface) {
	r.number(t.NumExplicitMethods())
	for method := range t.ExplicitMethods() {
		// The receiver is part of a method's full name. Where the interface has no name, it is the interface itself.
		receiver := method.Signature().Recv()
		if _, named := receiver.Type().(*types.Named); !named {
			receiver = nil
		}
		e.head(r, method)
		e.signature(r, method.Signature(), receiver)
	}
	r.number(t.NumEmbeddeds())
	for embedded := range t.EmbeddedTypes() {
		e.typ(r, embedded)
	}
	r.flag(t.IsImplicit())
}

func (e *encoder) signature(r *record, t *types.Signature, receiver *types.Var) {
	r.flag(receiver != nil)
	if receiver != nil {
		e.variable(r, receiver)
		e.typeParams(r, t.RecvTypeParams())
	}
	e.typeParams(r, t.TypeParams())
	for _, tuple := range []*types.Tuple{t.Params(), t.Results()} {
		r.number(tuple.Len())
		for v := range tuple.Variables() {
			e.variable(r, v)
		}
	}
	r.flag(t.Variadic())
}

func (e *encoder) typeParams(r *record, params *types.TypeParamList) {
	r.number(params.Len())
	for param := range params.TypeParams() {
		e.typ(r, param)
	}
}
