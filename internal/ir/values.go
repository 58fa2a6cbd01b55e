package ir

import (
	"path"
	"slices"
	"strings"

	"github.com/startuplint/startuplint/internal/known"
)

// Written returns the address of the variable that an operation writes, or None.
func (f *Func) Written(ref Ref) Ref {
	switch op := &f.Ops[ref]; {
	case op.Kind == Store && len(op.Args) > 2:
		return op.Args[2]
	case op.Kind == Store, op.Kind == Call && (op.Role == known.Store || op.Role == known.Update) && len(op.Args) > 0:
		return op.Args[0]
	}
	return None
}

// Root strips field and element selections from an address.
func (f *Func) Root(address Ref) Ref {
	for address != None && (f.Ops[address].Kind == Field || f.Ops[address].Kind == Element) {
		address = f.Ops[address].Args[0]
	}
	return address
}

// ShortName returns the function's name without its receiver.
func (f *Func) ShortName() string { return ShortName(f.Name) }

// QualifiedName spells a function with the last part of its package's path, as in "fleets.Controller.Run".
func (f *Func) QualifiedName() string {
	return path.Base(f.Package) + "." + strings.NewReplacer("(", "", "*", "", ")", "").Replace(f.Name)
}

// ShortName returns the part of an ID or a type's name after the last dot.
func ShortName(id string) string { return id[strings.LastIndexByte(id, '.')+1:] }

// Truth returns what is known of a value on every path.
func (f *Func) Truth(ref Ref) Truth {
	if ref == None {
		return Unknown
	}
	switch op := &f.Ops[ref]; {
	case op.Kind == Const && op.Has(Zero):
		return IsZero
	case op.Kind == Const, op.Kind == Closure, op.Kind == Box, op.Kind == Compute && op.Formula == known.Failure:
		return NonZero
	case op.Kind == Load && op.Class == Error && op.Args[0] != None && f.Ops[op.Args[0]].Kind == Global:
		return NonZero // a sentinel
	}
	return Unknown
}

// Text returns the string that a value is, if it is a constant as short as a name or a key.
func (f *Func) Text(ref Ref) (string, bool) {
	if ref == None {
		return "", false
	}
	op := &f.Ops[ref]
	if op.Kind == Box {
		return f.Text(op.Args[0])
	}
	if op.Kind != Const || op.Class != Text {
		return "", false
	}
	return op.Name, op.Name != "" || op.Has(Zero)
}

// TakesKey reports whether a parameter selects from a map. It is false of a nil function.
func (f *Func) TakesKey(param int) bool {
	for i := 0; f != nil && i < len(f.Ops) && f.Ops[i].Kind == Param; i++ {
		if f.Ops[i].Number == int64(param) {
			return f.Ops[i].Has(Keyed)
		}
	}
	return false
}

// Returns lists the function's returns.
func (f *Func) Returns() []Ref { return slices.Clone(f.flow().returns) }

func returnsOf(f *Func) (returns []Ref) {
	for _, block := range f.Blocks {
		if block.End > block.First && f.Ops[block.End-1].Kind == Return {
			returns = append(returns, block.End-1)
		}
	}
	return returns
}

// Values resolves phis to the values that they can have.
func (f *Func) Values(ref Ref) []Ref {
	return f.throughPhis(ref, func(phi Ref) []Ref { return f.Ops[phi].Args })
}

func (f *Func) throughPhis(ref Ref, inputs func(Ref) []Ref) []Ref {
	var values []Ref
	seen := map[Ref]bool{None: true}
	for work := []Ref{ref}; len(work) > 0; work = work[1:] {
		switch next := work[0]; {
		case seen[next]:
		case f.Ops[next].Kind == Phi:
			seen[next] = true
			work = append(work, inputs(next)...)
		default:
			seen[next] = true
			values = append(values, next)
		}
	}
	return values
}

// Result returns the value of one result of a call, or None if nothing uses it.
func (f *Func) Result(call Ref, index int) Ref {
	if !f.Ops[call].Has(Tuple) {
		if index == 0 {
			return call
		}
		return None
	}
	for ref := call + 1; ref < f.Blocks[f.Ops[call].Block].End; ref++ {
		if op := &f.Ops[ref]; op.Kind == Extract && op.Args[0] == call && op.Number == int64(index) {
			return ref
		}
	}
	return None
}

// Sources visits, once each, the operations that the values are computed from. It goes on to an operation's own
// operands, and to what is stored in a local variable, only where visit returns true.
func (f *Func) Sources(values []Ref, visit func(Ref) bool) {
	seen := append(make(bitset, 0, 32), make(bitset, len(f.Ops)/64+1)...)
	work := append(make([]Ref, 0, 32), values...)
	for i := 0; i < len(work); i++ {
		ref := work[i]
		if ref == None || seen.has(int32(ref)) {
			continue
		}
		if seen.add(int32(ref)); !visit(ref) {
			continue
		}
		work = append(work, f.Ops[ref].Args...)
		if f.Ops[ref].Kind == Alloc {
			for _, store := range f.StoresTo(ref) {
				work = append(work, f.Ops[store].Args[1])
			}
		}
	}
}

// StoresTo returns the stores to a variable that the function makes, or to its parts. The list is shared.
func (f *Func) StoresTo(variable Ref) []Ref { return f.flow().stores[variable] }

func storesOf(f *Func) (stores map[Ref][]Ref) {
	for i := range f.Ops {
		if f.Ops[i].Kind != Store {
			continue
		}
		if root := f.local(f.Ops[i].Args[0]); root != None && root <= Ref(i) {
			if stores == nil {
				stores = map[Ref][]Ref{}
			}
			stores[root] = append(stores[root], Ref(i))
		}
	}
	return stores
}

// IsEmptyCollection reports whether the value is a map or slice that is made here and given no elements.
func (f *Func) IsEmptyCollection(ref Ref) bool {
	if ref == None || f.Ops[ref].Kind != Alloc || f.Ops[ref].Class == Struct && f.Ops[ref].Type != "" {
		return false
	}
	class := f.Ops[ref].Class
	return (class == Map || class == Slice || class == Struct) && f.IsBlank(ref)
}

// IsBlank reports whether the value is made here, and nothing is stored in it.
func (f *Func) IsBlank(ref Ref) bool {
	return f.Ops[ref].Kind == Alloc &&
		!slices.ContainsFunc(f.Ops[ref:], func(op Op) bool { return op.Kind == Store && f.Root(op.Args[0]) == ref })
}

// NameOf spells the variable or field that a value is read from.
func (f *Func) NameOf(value Ref) string { return f.NameOr(value, "a channel") }

// NameOr is NameOf with another word for a value that has no name.
func (f *Func) NameOr(value Ref, unnamed string) string {
	for value != None {
		op := &f.Ops[value]
		switch {
		case op.Kind == Field:
			return ShortName(op.Type) + "." + op.Name
		case op.Kind == Load:
			value = op.Args[0]
		case op.Name != "" && op.Kind != Call:
			return ShortName(op.Name)
		default:
			value = None
		}
	}
	return unnamed
}

// isSideError reports whether a value is the error of a library call, or one that comes beside a result. Such an error
// is about the call's work, and no verdict on its arguments.
func (f *Func) isSideError(op *Op) bool {
	return op.Class == Error && (op.Kind == Extract || op.Kind == Call && op.Has(Foreign) && !op.Has(Tuple))
}

// TruthAt is Truth, and also knows a value that a branch above the operation has tested, as in "if err != nil".
func (f *Func) TruthAt(value, at Ref) Truth {
	if truth := f.Truth(value); truth != Unknown || value == None {
		return truth
	}
	for b := f.Ops[at].Block; b != 0; b = f.flow().dominator[b] {
		if len(f.Blocks[b].Preds) != 1 {
			continue
		}
		branch := &f.Blocks[f.Blocks[b].Preds[0]]
		if branch.Cond == None {
			continue
		}
		truth := NonZero
		if branch.Succs[0] != b {
			truth = IsZero
		}
		switch test := &f.Ops[branch.Cond]; {
		case branch.Cond == value:
			return truth
		case test.Kind != Compute || len(test.Args) != 1 || test.Args[0] != value:
		case test.Formula == known.Same:
			return truth
		case test.Formula == known.Not:
			return truth.Not()
		}
	}
	return Unknown
}

// IsRemoval reports whether an operation takes entries out of a collection.
func (f *Func) IsRemoval(ref Ref) bool {
	op := &f.Ops[ref]
	return op.Kind == Store && op.Has(Partial) && op.Class == Other && f.Truth(op.Args[1]) == IsZero
}
