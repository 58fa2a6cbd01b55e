package exportdata

import (
	"fmt"
	"go/constant"
	"go/token"
	"go/types"
	"strconv"
	"strings"
	"sync"
)

// Decode returns the package that Encode was given, which is then safe for concurrent use. It asks imported for each
// package that the data refers to, and these become the package's imports. It panics on data that Encode did not write.
func Decode(fset *token.FileSet, path string, data []byte, imported func(path string) (*types.Package, error)) (*types.Package, error) {
	c := (*cursor)(&data)
	text := func(c *cursor) string { return string(c.bytes()) }
	d := &decoder{context: types.NewContext(), strings: list(c, text)}
	d.files = list(c, func(c *cursor) *token.File { return addFile(fset, text(c), c.number()) })
	d.packages = []*types.Package{nil}
	for _, path := range list(c, text) {
		pkg, err := imported(path)
		if err != nil {
			return nil, err
		}
		d.packages = append(d.packages, pkg)
	}
	d.records = list(c, (*cursor).bytes)
	d.types = make([]types.Type, len(d.records))
	pkg := types.NewPackage(path, d.text(c))
	d.packages[0] = pkg
	for range c.number() {
		pkg.Scope().Insert(d.object(c))
	}
	d.finish()
	pkg.SetImports(d.packages[1:])
	pkg.MarkComplete()
	return pkg, nil
}

// lineStarts is shared by all decoded files, each of which has one byte a line.
var lineStarts struct {
	sync.Mutex
	offsets []int
}

// maxLine bounds lineStarts, since a //line directive can claim any number.
const maxLine = 1 << 22

func addFile(fset *token.FileSet, name string, lines int) *token.File {
	lines = min(lines, maxLine)
	lineStarts.Lock()
	for len(lineStarts.offsets) < lines {
		lineStarts.offsets = append(lineStarts.offsets, len(lineStarts.offsets))
	}
	offsets := lineStarts.offsets[:lines:lines]
	lineStarts.Unlock()
	file := fset.AddFile(name, -1, lines)
	file.SetLines(offsets)
	return file
}

type decoder struct {
	context  *types.Context
	strings  []string
	files    []*token.File
	packages []*types.Package
	records  [][]byte
	types    []types.Type

	// What remains to be done once the types exist.
	later, constraints []func()
	interfaces         []*types.Interface
}

// finish sets constraints last, because that looks into the types which they mention.
func (d *decoder) finish() {
	for len(d.later) > 0 {
		do := d.later[0]
		d.later = d.later[1:]
		do()
	}
	for _, set := range d.constraints {
		set()
	}
	for _, iface := range d.interfaces {
		iface.Complete()
	}
}

func (d *decoder) text(c *cursor) string { return d.strings[c.number()] }

func (d *decoder) head(c *cursor) (pos token.Pos, pkg *types.Package, name string) {
	if line := c.number(); line > 0 {
		pos = d.files[c.number()].Pos(line - 1)
	}
	return pos, d.packages[c.number()], d.text(c)
}

func (d *decoder) object(c *cursor) types.Object {
	tag := c.tag()
	pos, pkg, name := d.head(c)
	switch tag {
	case tagType:
		// A sound declaration has put its own object in the scope, and that one stays.
		return types.NewTypeName(pos, pkg, name, d.typ(c))
	case tagConst:
		return types.NewConst(pos, pkg, name, d.typ(c), d.value(c))
	case tagVar:
		return types.NewVar(pos, pkg, name, d.typ(c))
	}
	return types.NewFunc(pos, pkg, name, d.signature(c))
}

func (d *decoder) value(c *cursor) constant.Value {
	switch constant.Kind(c.number()) {
	case constant.Bool:
		return constant.MakeBool(c.flag())
	case constant.String:
		return constant.MakeString(d.text(c))
	case constant.Int:
		return signed(d.text(c), token.INT)
	case constant.Float:
		return fraction(d.text(c))
	case constant.Complex:
		return constant.BinaryOp(d.value(c), token.ADD, constant.MakeImag(d.value(c)))
	}
	return constant.MakeUnknown()
}

func fraction(exact string) constant.Value {
	if numerator, denominator, ok := strings.Cut(exact, "/"); ok {
		return constant.BinaryOp(signed(numerator, token.INT), token.QUO, signed(denominator, token.INT))
	}
	return signed(exact, token.FLOAT)
}

func signed(exact string, kind token.Token) constant.Value {
	digits, negative := strings.CutPrefix(exact, "-")
	v := constant.MakeFromLiteral(digits, kind, 0)
	if negative {
		return constant.UnaryOp(token.SUB, v, 0)
	}
	return v
}

func (d *decoder) typ(c *cursor) types.Type {
	n := c.number()
	if d.types[n] == nil {
		record := cursor(d.records[n])
		// A cycle through a named type may come back to n, and finish it first.
		if t := d.build(n, &record); d.types[n] == nil {
			d.types[n] = t
		}
	}
	return d.types[n]
}

func (d *decoder) build(n int, c *cursor) types.Type {
	switch tag := c.tag(); tag {
	case tagBasic:
		return types.Typ[c.number()]
	case tagUniverse:
		return types.Universe.Lookup(d.text(c)).Type()
	case tagImported:
		if object := d.packages[c.number()].Scope().Lookup(d.text(c)); object != nil {
			return object.Type()
		}
		return types.Typ[types.Invalid] // The package has errors, such as a name that is declared twice.
	case tagNamed:
		return d.named(n, c)
	case tagAlias:
		return d.alias(n, c)
	case tagInstance:
		return d.instance(c)
	case tagTypeParam:
		param := types.NewTypeParam(d.typeName(c), nil)
		d.types[n] = param
		d.later = append(d.later, func() {
			constraint := d.typ(c)
			d.constraints = append(d.constraints, func() { param.SetConstraint(constraint) })
		})
		return param
	case tagPointer:
		return types.NewPointer(d.typ(c))
	case tagSlice:
		return types.NewSlice(d.typ(c))
	case tagArray:
		element := d.typ(c)
		length, _ := strconv.ParseInt(d.text(c), 10, 64) // FormatInt wrote it.
		return types.NewArray(element, length)
	case tagMap:
		return types.NewMap(d.typ(c), d.typ(c))
	case tagChan:
		return types.NewChan(types.ChanDir(c.number()), d.typ(c))
	case tagStruct:
		return d.structure(c)
	case tagSignature:
		return d.signature(c)
	case tagInterface:
		return d.iface(c)
	case tagAny:
		return anyInterface
	case tagUnion:
		return types.NewUnion(list(c, func(c *cursor) *types.Term { return types.NewTerm(c.flag(), d.typ(c)) }))
	default:
		panic(fmt.Sprintf("export data has the unknown tag %d", tag))
	}
}

func (d *decoder) typeName(c *cursor) *types.TypeName {
	pos, pkg, name := d.head(c)
	return types.NewTypeName(pos, pkg, name, nil)
}

func (d *decoder) named(n int, c *cursor) types.Type {
	t := types.NewNamed(d.typeName(c), nil, nil)
	d.types[n] = t
	d.packages[0].Scope().Insert(t.Obj())
	t.SetTypeParams(d.typeParams(c))
	t.SetUnderlying(d.typ(c))
	d.later = append(d.later, func() {
		for range c.number() {
			t.AddMethod(d.method(c))
		}
	})
	return t
}

func (d *decoder) alias(n int, c *cursor) types.Type {
	name, params, rhs := d.typeName(c), d.typeParams(c), d.typ(c)
	if d.types[n] != nil {
		// A type parameter can be bound only once.
		return d.types[n]
	}
	t := types.NewAlias(name, rhs)
	t.SetTypeParams(params)
	d.packages[0].Scope().Insert(name)
	return t
}

func (d *decoder) instance(c *cursor) types.Type {
	origin, arguments := d.typ(c), list(c, d.typ)
	if origin == types.Typ[types.Invalid] {
		return origin
	}
	// Instantiate fails only when it is asked to validate.
	t, _ := types.Instantiate(d.context, origin, arguments, false)
	return t
}

func (d *decoder) structure(c *cursor) types.Type {
	var tags []string
	fields := list(c, func(c *cursor) *types.Var {
		pos, pkg, name := d.head(c)
		field := types.NewField(pos, pkg, name, d.typ(c), c.flag())
		tags = append(tags, d.text(c))
		return field
	})
	return types.NewStruct(fields, tags)
}

func (d *decoder) iface(c *cursor) types.Type {
	t := types.NewInterfaceType(list(c, d.method), list(c, d.typ))
	if c.flag() {
		t.MarkImplicit()
	}
	d.interfaces = append(d.interfaces, t)
	return t
}

func (d *decoder) method(c *cursor) *types.Func {
	pos, pkg, name := d.head(c)
	return types.NewFunc(pos, pkg, name, d.signature(c))
}

func (d *decoder) signature(c *cursor) *types.Signature {
	var receiver *types.Var
	var receiverParams []*types.TypeParam
	if c.flag() {
		receiver, receiverParams = d.variable(c, types.RecvVar), d.typeParams(c)
	}
	typeParams := d.typeParams(c)
	params, results := d.tuple(c, types.ParamVar), d.tuple(c, types.ResultVar)
	return types.NewSignatureType(receiver, receiverParams, typeParams, params, results, c.flag())
}

func (d *decoder) tuple(c *cursor, kind types.VarKind) *types.Tuple {
	return types.NewTuple(list(c, func(c *cursor) *types.Var { return d.variable(c, kind) })...)
}

func (d *decoder) variable(c *cursor, kind types.VarKind) *types.Var {
	pos, pkg, name := d.head(c)
	v := types.NewParam(pos, pkg, name, d.typ(c))
	v.SetKind(kind)
	return v
}

func (d *decoder) typeParams(c *cursor) []*types.TypeParam {
	return list(c, func(c *cursor) *types.TypeParam { return d.typ(c).(*types.TypeParam) })
}
