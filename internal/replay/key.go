package replay

import (
	"slices"
	"strings"

	"github.com/startuplint/startuplint/internal/ir"
)

// keyOf returns the object for a map key that is the same on every run: a constant or a package variable. It returns
// nil for any other value.
func (a *activation) keyOf(ref ir.Ref) *object {
	if ref == ir.None {
		return nil
	}
	switch op := &a.ops[ref]; op.Kind {
	case ir.Box:
		return a.keyOf(op.Args[0])
	case ir.Const:
		if op.Class == ir.Resource && op.Name != "" {
			// Only the last word counts, since one resource can be spelled from different parts.
			return a.key(constantKey{name: op.Name[strings.LastIndexByte(op.Name, '/')+1:]}, "")
		}
		if op.Class == ir.Text || op.Class == ir.Number {
			return a.key(constantKey{number: op.Number}, "")
		}
	case ir.Load:
		if address := op.Args[0]; address != ir.None && a.ops[address].Kind == ir.Global {
			return a.key(constantKey{name: a.ops[address].Name}, a.ops[address].Name)
		}
	case ir.Param:
		if a.state != nil && int(op.Number) < len(a.state.args) {
			return last(a.state.args[op.Number].where(isKey))
		}
	}
	return nil
}

func isKey(o *object) bool { return o.kind == mapKey }

func last(v objectSet) *object {
	if len(v) == 0 {
		return nil
	}
	return v[len(v)-1]
}

// key returns the object for a key. The variable is "" for a constant.
func (p *player) key(id constantKey, variable string) *object {
	if p.keys[id] == nil {
		p.keys[id] = p.newObject(object{kind: mapKey})
		p.keys[id].Name = variable
	}
	return p.keys[id]
}

// keyAt returns the key that selects an address from a map, or nil.
func (a *activation) keyAt(address ir.Ref) *object {
	if address == ir.None || a.ops[address].Kind != ir.Element || !a.ops[address].Has(ir.Keyed) {
		return nil
	}
	return a.keyOf(a.ops[address].Args[1])
}

// withKeys adds the fixed keys among the current call's operands to the arguments that the callee uses as keys.
func (a *activation) withKeys(fn *ir.Func, args []objectSet) []objectSet {
	operands := a.ops[a.ref].Args
	operands = operands[max(0, len(operands)-int(fn.Params)):]
	if len(operands) < int(fn.Params) {
		return args
	}
	for i, operand := range operands {
		if !fn.TakesKey(i) {
			continue
		}
		if key := a.keyOf(operand); key != nil {
			args = slices.Clone(args)
			args[i] = append(slices.Clip(args[i]), key)
		}
	}
	return args
}

// An entry is what a map holds under one key. A nil key may be any.
type entry struct {
	key    *object
	values objectSet
}

// file records the key under which values are about to be added to the elements of a map.
func (o *object) file(key *object, v objectSet) {
	if key == nil && o.entries == nil {
		return
	}
	if o.entries == nil {
		o.entries = []entry{{nil, o.contents}}
	}
	if key == nil || len(o.entries) > maxAliases {
		o.entries[0].values = o.entries[0].values.with(v)
		return
	}
	o.entries = append(o.entries, entry{key, v})
}

// under returns the elements of a map that a key may select. Two variables are taken to hold different keys, but a
// variable may hold any constant.
func (o *object) under(key *object) (values objectSet) {
	for _, e := range o.entries {
		if e.key == nil || e.key == key || (e.key.Name == "") != (key.Name == "") {
			values = values.with(e.values)
		}
	}
	return values
}
