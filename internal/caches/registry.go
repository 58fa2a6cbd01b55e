package caches

import (
	"slices"

	"github.com/startuplint/startuplint/internal/flow"
	"github.com/startuplint/startuplint/internal/ir"
	"github.com/startuplint/startuplint/internal/known"
	"github.com/startuplint/startuplint/internal/order"
	"github.com/startuplint/startuplint/internal/world"
)

// A registry tells which steps register an index.
type registry struct {
	graph *order.Graph
	// strays holds the names of the indexes that the program may register on a cache that the replay cannot tell. It is
	// nil until it is needed, which is only where an index seems to be missing.
	strays *names
}

// names is a set of indexes, with the operations that spell them.
type names struct {
	keys []string
	// open tells that there may be any others.
	open bool
	ops  []*ir.Op
}

func (n *names) add(at, key flow.Term) {
	texts, complete := key.Texts()
	for _, text := range texts {
		n.keys = append(n.keys, known.FieldOfIndex(text))
	}
	n.open, n.ops = n.open || !complete, append(n.ops, at.Op())
}

// addIndexers takes in the keys of a map of indexes.
func (n *names) addIndexers(indexers flow.Term) {
	origins, complete := indexers.Origins()
	n.open = n.open || !complete
	for _, v := range origins {
		n.open = n.open || v.Op().Kind != ir.Alloc && v.Op().Kind != ir.Const
		for _, store := range v.Stores() {
			n.add(store, store.Key())
		}
	}
}

// namesAt returns the indexes that a step adds, or that it makes an informer with.
func namesAt(step *world.Step) *names {
	n, call := &names{}, flow.TermAt(step)
	if known.IndexesField(step.Op().Name) {
		n.add(call, call.Operand(-2))
		return n
	}
	for _, operand := range call.Operands() {
		if known.IsIndexers(operand.Op().Type) {
			n.addIndexers(operand)
		}
	}
	n.open = n.open || step.Kind == world.AddIndex && n.ops == nil
	return n
}

// findAdds fills in the steps that register an index. It reports false if others may that it cannot tell.
func (r *registry) findAdds(index *Index) bool {
	kin := []*world.Informer{index.Informer}
	if index.Factory != nil {
		kin = index.Factory.Informers
	}
	for _, informer := range kin {
		for _, add := range informer.Steps.Of(world.AddIndex, world.Create) {
			n, fits := namesAt(add), informer.MayBe(index.Informer)
			// A loop over a table may have more kinds than the replay follows.
			isTable := len(add.Siblings().Of(world.AddIndex)) > 1
			if n.open && (fits || isTable) {
				return false
			}
			if fits && slices.Contains(n.keys, index.Key) {
				index.Adds = append(index.Adds, add)
			}
		}
	}
	return len(index.Adds) > 0 || !r.mayStray(index.Key)
}

func (r *registry) mayStray(key string) bool {
	if r.strays == nil {
		r.strays = r.findStrays()
	}
	return r.strays.open || slices.Contains(r.strays.keys, key)
}

func (r *registry) findStrays() *names {
	placed := map[*ir.Op]bool{}
	for _, add := range slices.Concat(r.graph.Steps(world.AddIndex), r.graph.Steps(world.Create)) {
		if add.Informer != nil && !add.Informer.Given {
			for _, op := range namesAt(add).ops {
				placed[op] = true
			}
		}
	}
	strays := &names{open: len(r.graph.Program.Dropped()) > 0}
	for _, fn := range mentioned(r.graph.World) {
		for i := range fn.Ops {
			switch v := (flow.Term{Program: r.graph.Program, Func: fn, Ref: ir.Ref(i)}); {
			case placed[v.Op()]:
			case v.Op().Kind == ir.Call && known.IndexesField(v.Op().Name):
				strays.add(v, v.Operand(-2))
			case v.Op().Kind == ir.Store && v.Key().Ref != ir.None && isIndexers(v.Operand(0).Operand(0)):
				strays.add(v, v.Key())
			}
		}
	}
	return strays
}

func isIndexers(v flow.Term) bool { return v.Ref != ir.None && known.IsIndexers(v.Op().Type) }

// mentioned returns the functions that the replay has played, and all that those can lead to by name or by type.
func mentioned(w *world.World) (funcs []*ir.Func) {
	seen := map[*ir.Func]bool{nil: true}
	mention := func(more ...*ir.Func) {
		for _, fn := range more {
			if !seen[fn] {
				seen[fn], funcs = true, append(funcs, fn)
			}
		}
	}
	making := world.Above(w.Steps(world.Create), world.Anywhere)
	for _, scope := range w.Scopes {
		// An entry point that makes no cache, and is handed none that the program has made, cannot add to one.
		if making[scope] || scope.Constructor != nil {
			world.Below(func(step *world.Step) bool {
				mention(step.Func())
				return true
			}, scope)
		}
	}
	for i := 0; i < len(funcs); i++ {
		mention(w.Program.Func(funcs[i].Package + ".init"))
		for _, op := range funcs[i].Ops {
			switch op.Kind {
			case ir.Call, ir.Closure:
				mention(w.Program.Func(op.Name))
			case ir.Box:
				mention(w.Program.Methods(op.Type)...)
			}
		}
	}
	return funcs
}
