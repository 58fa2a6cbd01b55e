package replay

import (
	"go/token"
	"math"
	"slices"
	"strings"

	"github.com/startuplint/startuplint/internal/ir"
	"github.com/startuplint/startuplint/internal/known"
)

// An Object is a variable, a field, a function value, or a view of an informer. A pointer is the object it points to.
// Writes add to an object's contents and never replace them.
type Object struct {
	// Parent is the struct or collection that this field or element belongs to.
	Parent *Object
	// Name is the field's or variable's. Owner is the struct type of a field.
	Name, Owner string
	Class       ir.Class
	// Given marks an object that unseen code made, so its first contents are unknown.
	Given bool
	// Leaked marks a variable that unseen code may write.
	Leaked bool
	// Initial is the truth of the value that the variable is set up with.
	Initial ir.Truth
	// Empty marks a variable that is set up with a map or slice that is not nil and has no elements.
	Empty bool
	// Duration is a constant's value or a deadline's timeout, in nanoseconds. It is 0 if unknown.
	Duration int64
	// Steps are those whose Object this is.
	Steps Steps
	// Made is where a deadline was set or a struct allocated.
	Made *Step

	id   int32
	kind objectKind
	// typeName is the dynamic type, and methods lists those of the interfaces that have held the object.
	typeName, methods string
	fields            []*Object
	contents          Value
	// standIn is what a Given variable holds until the program stores to it.
	standIn *Object
	// copyOf is the Given struct that this one was copied from.
	copyOf *Object
	// waiting holds the frames that found the variable empty, or read a list that can grow.
	waiting   []*Frame
	depth     uint8
	mutable   bool
	foreign   bool
	holdsView bool
	loaded    bool
	written   bool
	listed    bool
	// played marks an object whose methods have been entry points.
	played bool
	// handled is where a request handler was registered, and served tells that a server runs it.
	handled *Step
	served  bool
	tasks   []*task

	closure  *ir.Op
	bindings []Value
	once     bool

	shape    known.Shape
	informer *Informer
	factory  *Factory
	handler  *Handler
}

type objectKind uint8

const (
	variable objectKind = iota
	function
	view
	constant
	deadline
)

// The names of the fields that stand for what a collection or a library's value holds.
const (
	elements = "[]"
	held     = "(held)"
)

// A Value is the set of objects that an operand may be.
type Value []*Object

// These bound a value. Past the lower one it takes in only functions and what leads to an informer. Real programs get
// there with registries and with iterators over iterators.
const (
	maxAliases      = 256
	maxPlainAliases = 12
)

func (v Value) with(others Value) Value {
	if len(v) == 0 {
		return others
	}
	v = slices.Clip(v)
	for _, o := range others {
		switch {
		case slices.Contains(v, o):
		case len(v) < maxPlainAliases || len(v) < maxAliases && (o.leadsToInformer() || o.kind == function && len(o.bindings) == 0):
			v = append(v, o)
		default:
			o.Leaked = true
		}
	}
	return v
}

// leadsToInformer reports whether the object is, or has been seen to hold, a view of an informer or the kind of
// queue that one feeds.
func (o *Object) leadsToInformer() bool { return o.kind == view || o.holdsView }

func (o *Object) noteHolds(v Value) {
	if slices.ContainsFunc(v, (*Object).leadsToInformer) {
		for outer := o; outer != nil; outer = outer.Parent {
			outer.holdsView = true
		}
	}
}

func union(values []Value) Value {
	var all Value
	for _, v := range values {
		all = all.with(v)
	}
	return all
}

// String spells a variable as "Type.field" or "name".
func (o *Object) String() string {
	switch {
	case o.Name == elements && o.Parent != nil:
		return o.Parent.String()
	case o.Owner != "":
		return ir.ShortName(o.Owner) + "." + o.Name
	case o.Parent != nil && o.Parent.Name != "":
		return o.Parent.String() + "." + o.Name
	}
	return ir.ShortName(o.Name)
}

// IsGlobal reports whether the object is a package variable.
func (o *Object) IsGlobal() bool { return o.Parent == nil && strings.Contains(o.Name, ".") }

// Exported reports whether other packages can name the variable.
func (o *Object) Exported() bool {
	return (o.Parent != nil || o.IsGlobal()) && token.IsExported(ir.ShortName(o.Name))
}

// Fields returns the fields that the program touches.
func (o *Object) Fields() []*Object { return o.fields }

// Contents returns the objects that a variable may hold.
func (o *Object) Contents() Value {
	if len(o.contents) == 0 && o.standIn != nil {
		return Value{o.standIn}
	}
	return o.contents
}

func (p *player) newObject(o Object) *Object {
	p.objects++
	p.budget--
	o.id = p.objects
	return &o
}

func (p *player) field(parent *Object, name string) *Object {
	for _, f := range parent.fields {
		if f.Name == name {
			return f
		}
	}
	f := p.newObject(Object{
		Parent: parent, Name: name, Given: parent.Given && name != held, depth: parent.depth, Initial: ir.IsZero,
	})
	parent.fields = append(parent.fields, f)
	if parent.copyOf != nil {
		f.copyOf, f.Initial = p.field(parent.copyOf, name), ir.Unknown
	}
	return f
}

func (p *player) fields(parents Value, name string) Value {
	var fields Value
	for _, parent := range parents {
		if parent.kind == variable || parent.kind == deadline {
			fields = append(fields, p.field(parent, name))
		}
	}
	return fields
}

// load returns the contents of a variable, as the type of op.
func (p *player) load(from *Object, op *ir.Op, reader *Frame) Value {
	from.loaded = true
	switch {
	case op.Class == ir.Struct:
		return Value{from}
	case len(from.contents) > 0:
		if op.Class == ir.Slice {
			from.noteReader(reader)
		}
		return from.contents
	case from.copyOf != nil:
		return p.load(from.copyOf, op, reader)
	case op.Class == ir.Resource && from.IsGlobal():
		return Value{from}
	}
	from.noteReader(reader)
	if from.standIn == nil && (from.Given || from.IsGlobal()) {
		from.standIn = p.given(op, from.depth+1)
	}
	return from.Contents()
}

func (o *Object) noteReader(reader *Frame) {
	if n := len(o.waiting); n == 0 || o.waiting[n-1] != reader {
		o.waiting = append(o.waiting, reader)
	}
}

func (p *player) store(to *Object, v Value, class ir.Class) {
	if class == ir.Struct {
		for _, from := range v {
			p.copyStruct(to, from, 0)
		}
		return
	}
	if len(v) == 0 {
		return
	}
	if to.loaded && (to.Name == elements && to.Parent.Class == ir.Map || to.IsGlobal() && len(to.contents) > 0) {
		// Code that has been played already will find this entry in the registry too, and may start it or wait for it.
		p.giveUp(v)
	}
	news := len(to.contents) == 0 || slices.ContainsFunc(v, (*Object).leadsToInformer)
	to.contents = to.contents.with(v)
	to.noteHolds(v)
	if !news {
		return
	}
	for _, reader := range to.waiting {
		markStale(reader)
	}
	to.waiting = nil
}

// maxNesting bounds the copy of a struct that, through elements, contains itself.
const maxNesting = 4

func (p *player) copyStruct(to, from *Object, depth int) {
	if to == from || depth > maxNesting {
		return
	}
	if from.Given && !to.Given {
		to.copyOf = from
	} else if from.copyOf != nil && !to.Given {
		to.copyOf = from.copyOf
	}
	for _, source := range from.fields {
		if source.Name == held || len(source.contents)+len(source.fields) == 0 && source.Initial == ir.IsZero {
			continue
		}
		target := p.field(to, source.Name)
		if target.Initial == ir.IsZero {
			target.Initial, target.Empty = source.Initial, source.Empty
		}
		target.Class = source.Class
		p.store(target, source.contents, ir.Other)
		p.copyStruct(target, source, depth+1)
	}
}

// markStale makes later calls replay a finished frame, and its callers, instead of sharing it.
func markStale(frame *Frame) {
	if frame.stale || frame.running {
		return
	}
	frame.stale = true
	for _, caller := range frame.Callers {
		if caller.Kind == Call {
			markStale(caller.Frame)
		}
	}
}

// maxGivenDepth is how many pointers deep the fields of a given object stay distinct. Past it, one object stands for
// all of a type, which ends the unrolling of linked structures.
const maxGivenDepth = 3

// given makes an object for a value that unseen code supplies, or returns nil if none is needed.
func (p *player) given(op *ir.Op, depth uint8) *Object {
	if op.Shape != known.Plain {
		return p.givenView(op)
	}
	switch op.Class {
	case ir.Context, ir.Duration, ir.Resource:
		return nil
	}
	if !op.Has(ir.Tracked) {
		return nil
	}
	if depth > maxGivenDepth {
		return p.typical(op.Type)
	}
	o := p.newObject(Object{Given: true, depth: depth, holdsView: known.IsWorkQueue(op.Type)})
	if op.Class == ir.Pointer || op.Class == ir.Struct {
		o.typeName = op.Type
	}
	return o
}

// typical returns the one object that stands for any given value of a type.
func (p *player) typical(typeName string) *Object {
	o := p.typicals[typeName]
	if o == nil {
		o = p.newObject(Object{Given: true, typeName: typeName})
		p.typicals[typeName] = o
	}
	return o
}

func single(o *Object) Value {
	if o == nil {
		return nil
	}
	return Value{o}
}

// maxReach bounds a walk through objects that lead to no informer. In a large server everything holds everything.
const maxReach = 200

// reach visits the objects that a value holds, going on from those for which visit returns true.
func (p *player) reach(v Value, visit func(*Object) bool) {
	if len(v) == 0 {
		return
	}
	seen := map[*Object]bool{}
	for work := slices.Clone(v); len(work) > 0; work = work[1:] {
		if o := work[0]; !seen[o] {
			seen[o] = true
			if p.budget--; visit(o) && (len(seen) < maxReach || o.holdsView) {
				work = append(append(work, o.contents...), o.fields...)
			}
		}
	}
}

// isPrivate reports whether only its own package can read the field.
func (o *Object) isPrivate() bool {
	return o.Parent != nil && o.Name != elements && o.Name != held && !token.IsExported(o.Name)
}

// Expires reports whether a deadline, a timeout or a gate's budget can run out. A timeout of zero means "for ever".
func (o *Object) Expires() bool {
	return o.kind == deadline || o.Duration > 0 && o.Duration < math.MaxInt64
}
