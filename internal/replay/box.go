package replay

import (
	"cmp"
	"slices"
	"strings"

	"github.com/startuplint/startuplint/internal/ir"
	"github.com/startuplint/startuplint/internal/known"
	"github.com/startuplint/startuplint/internal/world"
)

func (a *activation) box(op *ir.Op) objectSet {
	if !op.Has(ir.Tracked) {
		return nil
	}
	boxed := a.value(op.Args[0])
	if len(boxed) == 0 && op.Type != "" {
		// The value holds nothing, but its type still selects methods and names a resource.
		boxed = objectSet{a.constant(0, op.Type)}
	}
	boxed = a.converted(boxed, op.Type)
	for _, o := range boxed {
		if o.kind != view && op.Type != "" && (o.typeName == "" || o.kind == function) {
			o.typeName = op.Type
		}
		if !strings.Contains(o.methods, op.Name) {
			o.methods += " " + op.Name
		}
	}
	return boxed
}

// converted gives each map or slice that an interface already holds under another type a second identity, whose
// methods are those of this type.
func (p *player) converted(v objectSet, typeName string) objectSet {
	isOther := func(o *object) bool {
		return (o.Class == ir.Map || o.Class == ir.Slice) && o.typeName != "" && o.typeName != typeName
	}
	if !slices.ContainsFunc(v, isOther) || p.Program.Home(typeName) == nil {
		return v
	}
	v = slices.Clone(v)
	for i, o := range v {
		if !isOther(o) {
			continue
		}
		original := cmp.Or(o.original, o)
		key := constantKey{int64(original.id), "as " + typeName}
		if p.constants[key] == nil {
			p.constants[key] = p.newObject(object{Object: world.Object{Class: o.Class}, original: original, contents: objectSet{original}})
		}
		v[i] = p.constants[key]
		v[i].noteHolds(objectSet{original})
	}
	return v
}

func (a *activation) assert(op *ir.Op) objectSet {
	if !op.Has(ir.Tracked) {
		return nil
	}
	concrete := op.Class == ir.Pointer || op.Class == ir.Struct
	return slices.DeleteFunc(slices.Clone(a.value(op.Args[0])), func(o *object) bool {
		if o.kind == view {
			return o.isOtherResource(op)
		}
		return concrete && o.typeName != "" && o.typeName != op.Type
	})
}

// isOtherResource reports whether a view cannot have the type of a lister or an accessor, which names its resource.
func (o *object) isOtherResource(as *ir.Op) bool {
	isTyped := as.Shape == known.Lister || as.Shape == known.Accessor
	if !isTyped || o.informer == nil || known.IsAnyObject(as.Type) {
		return false
	}
	return o.informer.Resource != "" && o.informer.Resource != as.Type
}
