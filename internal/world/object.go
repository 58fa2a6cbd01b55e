package world

import (
	"go/token"
	"math"
	"slices"
	"strings"

	"github.com/startuplint/startuplint/internal/ir"
)

// An Object is a variable, a field, a channel, a lock, a queue or a timeout. A pointer is the object it points to.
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
	// Fields are the fields and elements that the program touches.
	Fields []*Object
	// IsDeadline marks a context or a timer that ends on a timeout.
	IsDeadline bool
	// IsContext marks a context that the program cancels, which is a Signal.
	IsContext bool
	// SyncOf is the informer whose HasSynced, and nothing else, the variable holds.
	SyncOf *Informer
	// Written tells that some step writes the variable.
	Written bool
	// Gap is the limit on size, if any, that hid some of what the program does to it.
	Gap *Gap

	listed     bool
	signallers map[*Frame]bool
}

// Elements names the field that stands for what a collection holds.
const Elements = "[]"

// String spells a variable as "Type.field" or "name".
func (o *Object) String() string {
	switch {
	case o.Name == Elements && o.Parent != nil:
		return o.Parent.String()
	case o.Owner != "":
		return ir.ShortName(o.Owner) + "." + o.Name
	case o.Parent != nil && o.Parent.Name != "":
		return o.Parent.String() + "." + o.Name
	case o.Name == "" && o.Class == ir.Struct && o.Made != nil:
		return ir.ShortName(o.Made.Op().Type)
	}
	return ir.ShortName(o.Name)
}

// IsGlobal reports whether the object is a package variable.
func (o *Object) IsGlobal() bool { return o.Parent == nil && strings.Contains(o.Name, ".") }

// Exported reports whether other packages can name the variable.
func (o *Object) Exported() bool {
	return (o.Parent != nil || o.IsGlobal()) && token.IsExported(ir.ShortName(o.Name))
}

// Expires reports whether a deadline, a timeout or a gate's budget can run out. A timeout of zero means "for ever".
func (o *Object) Expires() bool {
	return o.IsDeadline || o.Duration > 0 && o.Duration < math.MaxInt64
}

// Family returns the variable with the structs that contain it and the fields inside it. A write to one changes all.
func (o *Object) Family() []*Object {
	var family []*Object
	for outer := o.Parent; outer != nil; outer = outer.Parent {
		family = append(family, outer)
	}
	for work := []*Object{o}; len(work) > 0; work = work[1:] {
		family = append(family, work[0])
		work = append(work, work[0].Fields...)
	}
	return slices.DeleteFunc(family, func(member *Object) bool { return !member.listed })
}

// Outermost returns the variable that the object is a part of, or the object itself.
func (o *Object) Outermost() *Object {
	for o.Parent != nil {
		o = o.Parent
	}
	return o
}

// FirstValue returns the truth of what a variable holds before its first write, if that is known.
func (o *Object) FirstValue() (ir.Truth, bool) {
	if o.Empty {
		return ir.IsZero, true
	}
	return o.Initial, o.Initial != ir.Unknown
}
