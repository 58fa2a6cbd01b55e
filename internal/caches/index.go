package caches

import (
	"slices"
	"strings"

	"github.com/startuplint/startuplint/internal/flow"
	"github.com/startuplint/startuplint/internal/ir"
	"github.com/startuplint/startuplint/internal/known"
	"github.com/startuplint/startuplint/internal/order"
	"github.com/startuplint/startuplint/internal/world"
)

// An Index is one index of one cache, as the reads that need it name it.
type Index struct {
	*world.Informer
	// Key is the index's name or, in controller-runtime, the field.
	Key   string
	Reads world.Steps
	// Adds are the steps that register it.
	Adds world.Steps
}

// Indexes returns the indexes that the program reads by, if all that can register them is in sight.
func Indexes(w *order.Graph) (indexes []*Index) {
	r := &registry{graph: w}
	for _, informer := range w.Informers {
		if !isOwned(informer) {
			continue
		}
		var own []*Index
		for _, read := range informer.Steps.Of(world.List, world.ClientRead) {
			// The empty key is that of a variable which is set on another branch.
			for _, key := range slices.DeleteFunc(keysOf(read), func(key string) bool { return key == "" }) {
				i := slices.IndexFunc(own, func(index *Index) bool { return index.Key == key })
				if i < 0 {
					i, own = len(own), append(own, &Index{Informer: informer, Key: key})
				}
				own[i].Reads = append(own[i].Reads, read)
			}
		}
		indexes = append(indexes, slices.DeleteFunc(own, func(index *Index) bool { return !r.findAdds(index) })...)
	}
	return indexes
}

// isOwned reports whether the program makes the informer, and no code out of sight gets hold of it.
func isOwned(informer *world.Informer) bool {
	if informer.Given || informer.Escaped || informer.Exposed {
		return false
	}
	f := informer.Factory
	if f == nil {
		return informer.Creation != nil
	}
	return f.Creation != nil && !f.Escaped && !f.Exposed && !f.Bypassed
}

// keysOf returns the indexes that a read is known to need.
func keysOf(read *world.Step) []string {
	call := flow.TermAt(read)
	switch {
	case len(read.Siblings().Of(world.List, world.ClientRead)) > 1:
		return nil // which key goes with which cache is unknown
	case read.Kind == world.ClientRead:
		return fieldsIn(call.Operand(-1), 0)
	case !known.ReadsIndex(read.Op().Name):
		return nil
	}
	keys, _ := call.Operand(1).Texts()
	return slices.DeleteFunc(keys, func(key string) bool { return key == known.NamespaceIndex && read.Informer.Factory != nil })
}

// maxOptionDepth bounds the slices, structs and selectors around a field's name.
const maxOptionDepth = 6

// fieldsIn returns the fields by which the options of a List select.
func fieldsIn(options flow.Term, depth int) (fields []string) {
	if depth == maxOptionDepth {
		return nil
	}
	origins, _ := options.Origins()
	for _, v := range origins {
		var parts []flow.Term
		switch op := v.Op(); {
		case op.Kind == ir.Alloc && known.IsFieldSet(op.Type):
			for _, store := range v.Stores() {
				keys, _ := store.Key().Texts()
				fields = append(fields, keys...)
			}
		case op.Kind == ir.Alloc:
			for _, store := range v.Stores() {
				parts = append(parts, store.Operand(1))
			}
		case op.Kind == ir.Append, op.Kind == ir.Load:
			parts = v.Operands()
		case op.Kind == ir.Compute && op.Type == known.FieldSelector:
			terms, _ := v.Operand(0).Texts()
			for _, term := range terms {
				field, _, _ := strings.Cut(term, "=")
				fields = append(fields, strings.TrimSuffix(field, "!"))
			}
			parts = v.Operands()
		}
		for _, part := range parts {
			fields = append(fields, fieldsIn(part, depth+1)...)
		}
	}
	return fields
}

// EarlyReads returns the paths on which the index can be read before anything has registered it.
func (index *Index) EarlyReads(w *order.Graph) (early []*world.Path) {
	registered := w.Behind(index.Adds...)
	starts := index.Steps.Of(world.Start)
	if index.Factory != nil {
		starts = append(starts, index.Factory.Steps.Of(world.Start)...)
	}
	comesFirst := func(start *world.Step) bool { return registered.Of(start).Verdict == order.Early }
	if len(index.Adds) > 0 && !starts.Any(comesFirst) {
		return nil // a read that is earlier still has a cache that has not started
	}
	scopes := world.Above(index.Adds, world.InScope)
	for _, read := range registered.Uses(index.Reads) {
		if read.Verdict == order.Early && (len(index.Adds) == 0 || scopes[read.Scope]) {
			early = append(early, read.Path)
		}
	}
	return early
}
