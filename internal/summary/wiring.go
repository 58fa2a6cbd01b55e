package summary

import (
	"go/token"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/startuplint/startuplint/internal/ir"
)

// countsUp reports whether an index is that of a loop which goes through a list from first to last.
func countsUp(index ssa.Value) bool {
	if step, ok := index.(*ssa.BinOp); ok && step.Op == token.ADD {
		index = step.X // a range loop counts before its body
	}
	counter, ok := index.(*ssa.Phi)
	return ok && slices.ContainsFunc(counter.Edges, func(edge ssa.Value) bool {
		step, ok := edge.(*ssa.BinOp)
		return ok && step.Op == token.ADD && step.X == counter
	})
}

// isLoopBody reports whether a value is the body of a loop over an iterator.
func isLoopBody(v ssa.Value) bool {
	closure, ok := v.(*ssa.MakeClosure)
	return ok && closure.Fn.(*ssa.Function).Synthetic == "range-over-func yield"
}

// maxKeyHelpers bounds the functions of one package that pass a key on.
const maxKeyHelpers = 4

// markKeys flags the parameters that select from a map of objects, themselves or in a callee.
func markKeys(pkg *ir.Package, imports *ir.Program) {
	keyed := map[string]*ir.Func{}
	find := func(op *ir.Op) *ir.Func {
		if op.Has(ir.Foreign) || op.Has(ir.Dynamic) {
			return nil
		}
		if home := imports.Home(op.Name); home != nil && home != pkg {
			return home.Func(op.Name)
		}
		return keyed[op.Name]
	}
	for round, changed := 0, true; changed && round < maxKeyHelpers; round++ {
		changed = false
		for _, f := range pkg.Funcs {
			for i := range f.Ops {
				if markKeysOf(f, &f.Ops[i], find) {
					keyed[f.ID], changed = f, true
				}
			}
		}
	}
}

// markKeysOf flags the parameters that one operation uses as keys. It reports whether any is new.
func markKeysOf(f *ir.Func, op *ir.Op, callee func(*ir.Op) *ir.Func) (marked bool) {
	isKeyed := op.Kind == ir.Element && op.Has(ir.Keyed)
	if !isKeyed && op.Kind != ir.Call {
		return false
	}
	for i, arg := range op.Args {
		if arg == ir.None || f.Ops[arg].Kind != ir.Param || f.Ops[arg].Has(ir.Keyed) {
			continue
		}
		if isKeyed && i == 1 || !isKeyed && callee(op).TakesKey(i) {
			f.Ops[arg].Flags |= ir.Keyed
			marked = true
		}
	}
	return marked
}

// filledAtInit lists the imports that a package's initializers hand a function or an object to, as a plugin does to
// a registry.
func filledAtInit(pkg *ir.Package, imports *ir.Program) (paths []string) {
	for _, f := range pkg.Funcs {
		if f.Name != "init" || f.Is(ir.Literal) {
			continue
		}
		for i := range f.Ops {
			op := &f.Ops[i]
			if home := imports.Home(recipientOf(f, op)); home != nil && home != pkg && passesCode(f, op) {
				paths = append(paths, home.Path)
			}
		}
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

// recipientOf names the function that an operation calls, or the package variable that it stores into.
func recipientOf(f *ir.Func, op *ir.Op) string {
	if op.Kind == ir.Call && !op.Has(ir.Foreign) {
		return op.Name
	}
	if op.Kind != ir.Store {
		return ""
	}
	root := f.Root(op.Args[0])
	for root != ir.None && f.Ops[root].Kind == ir.Load {
		root = f.Root(f.Ops[root].Args[0])
	}
	if root == ir.None || f.Ops[root].Kind != ir.Global {
		return ""
	}
	return f.Ops[root].Name
}

// passesCode reports whether the operands of an operation hold a function or an interface.
func passesCode(f *ir.Func, op *ir.Op) (passes bool) {
	f.Sources(op.Args, func(source ir.Ref) bool {
		from := &f.Ops[source]
		isCode := from.Kind == ir.Closure || from.Kind == ir.Box || from.Kind == ir.Call
		passes = passes || isCode && from.Has(ir.Tracked)
		return !passes && !isCode
	})
	return passes
}
