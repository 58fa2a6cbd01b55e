package replay

import (
	"cmp"
	"go/token"
	"slices"

	"github.com/startuplint/startuplint/internal/ir"
	"github.com/startuplint/startuplint/internal/known"
	"github.com/startuplint/startuplint/internal/world"
)

// An object is a variable, a field, a function value, or a view of an informer. A pointer is the object it points to.
// Writes add to an object's contents and never replace them.
type object struct {
	world.Object
	parent *object
	id     int32
	kind   objectKind
	// typeName is the dynamic type, and methods lists those of the interfaces that have held the object.
	typeName, methods string
	fields            []*object
	contents          objectSet
	// entries holds the contents by key, for the elements of a map with fixed keys.
	entries []entry
	// carries is the first function that the object has been seen to hold.
	carries *ir.Op
	// standIn is what a Given variable holds until the program stores to it.
	standIn *object
	// original is the map or slice that this one is a conversion of.
	original *object
	// copyOf is the Given struct that this one was copied from.
	copyOf *object
	// waiting holds the frames that found the variable empty, or read a list or a registry that can grow.
	waiting []*world.Frame
	// readIn is the first entry point that has waited so.
	readIn    *world.Frame
	depth     uint8
	mutable   bool
	foreign   bool
	holdsView bool
	// assigned marks a variable that has been stored to since it was set up.
	assigned bool
	// overwritten marks a struct that has been replaced as a whole through a pointer.
	overwritten bool
	// crowds holds, for each value that may be this object but has no room for it, the members that it has instead.
	crowds []objectSet
	// played marks an object whose methods have been entry points.
	played bool
	// executed marks a command whose hooks have been played.
	executed bool
	// served tells that a server runs the handler.
	served bool
	tasks  []*task
	keeper *keeper

	closure  *ir.Op
	bindings []objectSet
	// once marks a function that runs on its first call only, and ran is the frame of that call.
	once bool
	ran  *world.Frame

	shape    known.Shape
	informer *world.Informer
	factory  *world.Factory
	handler  *world.Handler
}

// public returns the part of an object that outlives the replay. It returns nil for nil.
func (o *object) public() *world.Object {
	if o == nil {
		return nil
	}
	return &o.Object
}

type objectKind uint8

const (
	variable objectKind = iota
	function
	view
	constant
	deadline
	mapKey
)

// The names of the fields that stand for what a collection or a library's value holds.
const (
	elements = world.Elements
	held     = "(held)"
)

// leadsToInformer reports whether the object is, or has been seen to hold, a view of an informer or the kind of
// queue that one feeds.
func (o *object) leadsToInformer() bool { return o.kind == view || o.holdsView }

func (o *object) noteHolds(v objectSet) {
	holdsView := slices.ContainsFunc(v, (*object).leadsToInformer)
	var carries *ir.Op
	for _, inner := range v {
		carries = cmp.Or(carries, inner.carries, inner.closure)
	}
	for outer := o; outer != nil; outer = outer.parent {
		outer.holdsView, outer.carries = outer.holdsView || holdsView, cmp.Or(outer.carries, carries)
	}
}

// isAsBuilt reports whether a variable still has the value that the program set it up with.
func (o *object) isAsBuilt() bool {
	return o.kind == variable && !o.Given && !o.Leaked && !o.assigned && o.copyOf == nil
}

func (o *object) outermost() *object {
	for o.parent != nil {
		o = o.parent
	}
	return o
}

// holdings returns the objects that a variable may hold.
func (o *object) holdings() objectSet {
	if len(o.contents) == 0 && o.standIn != nil {
		return objectSet{o.standIn}
	}
	return o.contents
}

func (p *player) newObject(o object) *object {
	p.objects++
	p.budget--
	o.id = p.objects
	return &o
}

func (p *player) field(parent *object, name string) *object {
	parent = cmp.Or(parent.original, parent)
	for _, f := range parent.fields {
		if f.Name == name {
			return f
		}
	}
	f := p.newObject(object{
		Object: world.Object{Name: name, Given: parent.Given && name != held, Initial: ir.IsZero},
		parent: parent, depth: parent.depth,
	})
	f.Parent = parent.public()
	parent.fields, parent.Fields = append(parent.fields, f), append(parent.Fields, f.public())
	if parent.copyOf != nil {
		f.copyOf, f.Initial = p.field(parent.copyOf, name), ir.Unknown
	}
	return f
}

func (p *player) fields(parents objectSet, name string) objectSet {
	var fields objectSet
	for _, parent := range parents {
		if parent.kind == variable || parent.kind == deadline {
			fields = append(fields, p.field(parent, name))
		}
	}
	return fields
}

// load returns the contents of a variable, as the type of op.
func (p *player) load(from *object, op *ir.Op, reader *world.Frame) objectSet {
	switch {
	case op.Class == ir.Struct:
		return objectSet{from}
	case len(from.contents) > 0:
		if op.Class == ir.Slice || from.isRegistry() {
			p.noteReader(from, reader)
		}
		return from.contents
	case from.copyOf != nil:
		return p.load(from.copyOf, op, reader)
	case op.Class == ir.Resource && from.IsGlobal():
		return objectSet{from}
	}
	p.noteReader(from, reader)
	if from.standIn == nil && (from.Given || from.IsGlobal()) {
		from.standIn = p.given(op, from.depth+1)
	}
	return from.holdings()
}

func (p *player) store(to *object, v objectSet, class ir.Class) {
	if class == ir.Struct {
		for _, from := range v {
			p.copyStruct(to, from, 0)
		}
		return
	}
	p.storeUnder(nil, to, v)
}

// storeUnder adds to a variable or, given a key, to the elements of a map.
func (p *player) storeUnder(key, to *object, v objectSet) {
	if len(v) == 0 {
		return
	}
	if to.outermost().crowds != nil {
		p.storeInCrowds(to, v.where((*object).leadsToInformer))
	}
	p.tellReaders(to, v)
	to.file(key, v)
	to.contents = to.contents.with(v)
	to.SyncOf = syncIn(to.contents)
	to.noteHolds(v)
}

// maxNesting bounds the copy of a struct that, through elements, contains itself.
const maxNesting = 4

func (p *player) copyStruct(to, from *object, depth int) {
	if to == from || depth > maxNesting {
		return
	}
	// A later assignment of the whole struct is a write, and no first value.
	isFirst := !to.outermost().overwritten
	if from.Given && !to.Given {
		to.copyOf = from
	} else if from.copyOf != nil && !to.Given {
		to.copyOf = from.copyOf
	}
	for _, source := range from.fields {
		changed := source.assigned || source.Leaked
		blank := len(source.contents)+len(source.fields) == 0 && source.Initial == ir.IsZero && !changed
		if blank || source.Name == held {
			continue
		}
		target := p.field(to, source.Name)
		switch {
		case !isFirst:
		case changed:
			target.Initial = ir.Unknown
		case target.Initial == ir.IsZero:
			target.Initial, target.Empty = source.Initial, source.Empty
		}
		target.Class = source.Class
		p.store(target, source.contents, ir.Other)
		p.copyStruct(target, source, depth+1)
	}
}

// maxGivenDepth is how many pointers deep the fields of a given object stay distinct. Past it, one object stands for
// all of a type, which ends the unrolling of linked structures.
const maxGivenDepth = 3

// given makes an object for a value that unseen code supplies, or returns nil if none is needed.
func (p *player) given(op *ir.Op, depth uint8) *object {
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
	o := p.newObject(object{
		Object: world.Object{Given: true},
		depth:  depth, holdsView: known.IsWorkQueue(op.Type),
	})
	if op.Class == ir.Pointer || op.Class == ir.Struct {
		o.typeName = op.Type
	}
	return o
}

// typical returns the one object that stands for any given value of a type.
func (p *player) typical(typeName string) *object {
	o := p.typicals[typeName]
	if o == nil {
		o = p.newObject(object{
			Object:   world.Object{Given: true},
			typeName: typeName,
		})
		p.typicals[typeName] = o
	}
	return o
}

// maxReach bounds a walk through objects that lead to no informer. In a large server everything holds everything.
const maxReach = 200

// reach visits the objects that a value holds, going on from those for which visit returns true.
func (p *player) reach(v objectSet, visit func(*object) bool) {
	if len(v) == 0 {
		return
	}
	seen := map[*object]bool{}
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
func (o *object) isPrivate() bool {
	return o.parent != nil && o.Name != elements && o.Name != held && !token.IsExported(o.Name)
}
