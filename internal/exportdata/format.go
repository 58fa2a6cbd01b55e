// Package exportdata turns the declarations that a package offers its importers into bytes, and back.
//
// The data is shallow: it refers to another package's type by name, where x/tools' gcexportdata copies it and all that
// it reaches. So the cost of a package is its own size, and importers can share one decoding. With gcexportdata a run
// on the kubelet takes twice the time, and its data thirty times the room; x/tools' own shallow format is internal.
// Like the compiler's export data it keeps the lines of positions, but not their columns.
//
// Only the build that wrote the data may read it, so the format has no version. It imports nothing else from this module.
package exportdata

import (
	"encoding/binary"
	"go/types"
)

// The data holds, in this order:
//
//	strings   a list of texts
//	files     a list of a name and the last line in use
//	packages  a list of the paths that are referred to; number 0 is the package itself, and is left out
//	types     a list of records, each of which opens with a tag
//	name      of the package
//	objects   the exported ones, each of which opens with a tag
//
// Every number is a uvarint, and a list or a record is preceded by its length. Records hold numbers only: those of
// strings, files, packages and types.
type tag uint64

const (
	tagBasic tag = iota
	tagUniverse
	tagImported
	tagNamed
	tagAlias
	tagInstance
	tagTypeParam
	tagPointer
	tagSlice
	tagArray
	tagMap
	tagChan
	tagStruct
	tagSignature
	tagInterface
	tagAny
	tagUnion

	tagType
	tagConst
	tagVar
	tagFunc
)

// anyInterface is told apart from other empty interfaces because it prints as "any".
var anyInterface = types.Universe.Lookup("any").Type().Underlying()

// A record is a sequence of numbers that is being written.
type record []byte

func (r *record) number(n int) { *r = binary.AppendUvarint(*r, uint64(n)) }

func (r *record) tag(t tag) { r.number(int(t)) }

func (r *record) flag(set bool) {
	if set {
		r.number(1)
	} else {
		r.number(0)
	}
}

func (r *record) bytes(b []byte) {
	r.number(len(b))
	*r = append(*r, b...)
}

// A cursor is the unread rest of a record.
type cursor []byte

func (c *cursor) number() int {
	n, size := binary.Uvarint(*c)
	if size <= 0 {
		panic("export data ends early")
	}
	*c = (*c)[size:]
	return int(n)
}

func (c *cursor) tag() tag { return tag(c.number()) }

func (c *cursor) flag() bool { return c.number() != 0 }

func (c *cursor) bytes() []byte {
	size := c.number()
	b := (*c)[:size]
	*c = (*c)[size:]
	return b
}

// list reads a length, and then that many items.
func list[T any](c *cursor, item func(*cursor) T) []T {
	length := c.number()
	if length == 0 {
		return nil
	}
	items := make([]T, length)
	for i := range items {
		items[i] = item(c)
	}
	return items
}
