package replay

import (
	"slices"

	"github.com/startuplint/startuplint/internal/ir"
	"github.com/startuplint/startuplint/internal/known"
	"github.com/startuplint/startuplint/internal/world"
)

// A contextKey names a value in the contexts of one entry point, which are not told apart.
type contextKey struct {
	entry          *world.Frame
	typeName, name string
	number         int64
}

// withValue keeps the listers and clients that are put in a context. Informers and factories escape, since whoever is
// given the context may start them or wait for them.
func (a *activation) withValue(c call) []objectSet {
	a.unseen(c)
	readers := slices.DeleteFunc(slices.Clone(c.args[len(c.args)-1]), func(o *object) bool {
		return o.shape != known.Lister && o.shape != known.Indexer && o.shape != known.CachedClient
	})
	if key, ok := a.contextKey(); ok && len(readers) > 0 {
		if a.contextValues == nil {
			a.contextValues = map[contextKey]objectSet{}
		}
		a.contextValues[key] = a.contextValues[key].with(readers)
	}
	return c.args[:1]
}

func (a *activation) valueOf() objectSet {
	key, _ := a.contextKey()
	return a.contextValues[key]
}

// contextKey returns the key that the current call is given, if that is a constant or a package variable.
func (a *activation) contextKey() (contextKey, bool) {
	key := contextKey{entry: a.entry}
	for args := a.ops[a.ref].Args[min(1, len(a.ops[a.ref].Args)):]; len(args) > 0 && args[0] != ir.None; {
		switch op := &a.ops[args[0]]; op.Kind {
		case ir.Box:
			key.typeName, args = op.Type, op.Args
		case ir.Load:
			args = op.Args
		case ir.Const, ir.Global:
			key.name, key.number = op.Name, op.Number
			return key, true
		default:
			return contextKey{}, false
		}
	}
	return key, key.typeName != ""
}
