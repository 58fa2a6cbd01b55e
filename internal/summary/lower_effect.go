package summary

import (
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/startuplint/startuplint/internal/ir"
	"github.com/startuplint/startuplint/internal/known"
)

func (l *lowering) store(store *ssa.Store) {
	if element, ok := store.Addr.(*ssa.IndexAddr); ok && !l.isInitial(store) {
		l.storeElement(element.X, element.Index, l.ref(store.Val), store.Val.Type())
		return
	}
	op := l.typed(ir.Op{Kind: ir.Store, Args: l.operands(store.Addr, store.Val)}, store.Val.Type())
	if l.isInitial(store) {
		op.Flags |= ir.Initial
	} else if l.overwritesStruct(store) {
		op.Flags |= ir.Mutable
	}
	l.emit(op)
}

// isInitial reports whether the store gives a variable its value before anything else can see it.
func (b *builder) isInitial(store *ssa.Store) bool {
	switch root := rootOf(store.Addr).(type) {
	case *ssa.Global:
		return store.Parent().Synthetic != ""
	case *ssa.Alloc:
		if root == store.Addr {
			_, parameter := store.Val.(*ssa.Parameter)
			return parameter || store.Pos() == root.Pos()
		}
		return root.Comment == "varargs" || root.Comment == "slicelit" || !b.usedBefore(root, store)
	}
	return false
}

// usedBefore reports whether anything but a field selection uses the variable before the store.
func (b *builder) usedBefore(variable *ssa.Alloc, store *ssa.Store) bool {
	uses, ok := b.wholeUses[variable]
	if !ok {
		uses = slices.DeleteFunc(slices.Clone(*variable.Referrers()), func(use ssa.Instruction) bool {
			switch use := use.(type) {
			case *ssa.FieldAddr, *ssa.IndexAddr, *ssa.DebugRef:
				return true
			case *ssa.Store:
				return use.Addr == variable
			}
			return false
		})
		b.wholeUses[variable] = uses
	}
	return slices.ContainsFunc(uses, func(use ssa.Instruction) bool {
		if use.Block() == store.Block() {
			return b.place(use) < b.place(store)
		}
		return use.Block().Dominates(store.Block()) || !store.Block().Dominates(use.Block())
	})
}

// place returns the index of an instruction in its block. A table's initializer can fill one block with millions.
func (b *builder) place(instr ssa.Instruction) int {
	instrs := instr.Block().Instrs
	if len(instrs) < 64 {
		return slices.Index(instrs, instr)
	}
	if _, ok := b.places[instr]; !ok {
		for i, other := range instrs {
			b.places[other] = i
		}
	}
	return b.places[instr]
}

// storeElement lowers a write to one element of a map or slice. It is also a write to the variable that holds it.
func (l *lowering) storeElement(collection, key ssa.Value, value ir.Ref, t types.Type) {
	op := l.typed(ir.Op{Kind: ir.Store, Flags: ir.Partial, Args: []ir.Ref{l.element(collection, key, t), value}}, t)
	if load, ok := collection.(*ssa.UnOp); ok && load.Op == token.MUL {
		op.Args = append(op.Args, l.ref(load.X))
	}
	l.emit(op)
}

func (l *lowering) call(instr ssa.CallInstruction, flags ir.Flags) ir.Ref {
	call := instr.Common()
	if builtin, ok := call.Value.(*ssa.Builtin); ok {
		return l.builtin(builtin.Name(), call, flags)
	}
	op := l.target(call)
	op.Flags |= flags
	if len(call.Args) == 1 && isLoopBody(call.Args[0]) {
		op.Flags |= ir.Iterates
	}
	results := call.Signature().Results()
	if n := results.Len(); n > 0 {
		op = l.typed(op, results.At(0).Type())
		if n > 1 {
			op.Flags |= ir.Tuple
		}
		if types.Identical(results.At(n-1).Type(), errorType) {
			op.Flags |= ir.Fallible
		}
	}
	op.Number = int64(results.Len())
	switch {
	case op.Role == known.Exit:
		return ir.None
	case op.Has(ir.Foreign) && !op.Has(ir.Method) && op.Has(ir.Fallible) && slices.ContainsFunc(call.Args, writesOut):
		op.Role = known.Publish
	case op.Role == known.Inert && !slices.ContainsFunc(call.Args, isFunction):
		return l.inert(op, call)
	case op.Role == known.Inert:
		op.Role = known.Unknown
	case op.Shape == known.Factory || op.Shape == known.Informer || op.Shape == known.Indexer:
		seen := map[ssa.Value]bool{}
		if slices.ContainsFunc(call.Args, func(arg ssa.Value) bool { return l.pinned(arg, seen) }) {
			op.Flags |= ir.Pinned
		}
	case op.Has(ir.Foreign):
		l.change(op)
	}
	result := l.emit(op)
	l.decode(call, result)
	return result
}

// target lowers what a call calls, and its arguments.
func (l *lowering) target(call *ssa.CallCommon) ir.Op {
	op := ir.Op{Kind: ir.Call}
	values := call.Args
	if target := declaredTarget(call); target != nil {
		c := l.callee(target)
		op.Name, op.Role, op.Formula = c.id, c.role, c.formula
		if fn, ok := call.Value.(*ssa.Function); ok && target.Name() == "init" {
			op.Name = functionID(fn)
		}
		if target.Pkg() == l.pkg.Pkg && !call.IsInvoke() && op.Role == known.Inert {
			// A library that is itself under analysis is read from its source.
			op.Role = known.Unknown
		}
		if target.Pkg() != nil && target.Pkg() != l.pkg.Pkg && known.IsLibrary(target.Pkg().Path()) {
			op.Flags |= ir.Foreign
		}
		if recv := target.Signature().Recv(); recv != nil {
			op.Flags |= ir.Method
			if types.IsInterface(recv.Type()) {
				op.Flags |= ir.Dynamic
			}
		}
		if call.IsInvoke() {
			values = slices.Concat([]ssa.Value{call.Value}, values)
		}
	} else if alias := libraryAlias(call.Value); alias != nil && alias.Pkg != l.pkg {
		op.Name = alias.Pkg.Pkg.Path() + "." + alias.Name()
		op.Role, op.Formula = known.Lookup(alias.Pkg.Pkg.Path(), alias.Name())
	} else {
		values = slices.Concat([]ssa.Value{call.Value}, values)
	}
	op.Args = l.operands(values...)
	l.boxTypeArguments(call, op.Args)
	return op
}

// boxTypeArguments gives each pointer that is passed for a type parameter the methods of its constraint, as a conversion
// to that interface would.
func (l *lowering) boxTypeArguments(call *ssa.CallCommon, args []ir.Ref) {
	callee := call.StaticCallee()
	if callee == nil || callee.Origin() == nil || callee.Signature.Recv() != nil || len(args) != len(call.Args) {
		return
	}
	for i, arg := range call.Args {
		wanted, isGeneric := callee.Origin().Signature.Params().At(i).Type().(*types.TypeParam)
		if isGeneric && args[i] != ir.None && classOf(arg.Type()) == ir.Pointer && methodNames(wanted) != "" {
			args[i] = l.emit(ir.Op{
				Kind: ir.Box, Class: ir.Interface, Flags: ir.Tracked, Args: []ir.Ref{args[i]}, Name: methodNames(wanted), Type: typeName(arg.Type()),
			})
		}
	}
}

// libraryAlias returns the variable in a call such as ctrl.NewManager, where a library exports a function as a variable.
func libraryAlias(v ssa.Value) *ssa.Global {
	if load, ok := v.(*ssa.UnOp); ok {
		if global, ok := load.X.(*ssa.Global); ok && known.IsLibrary(global.Pkg.Pkg.Path()) {
			return global
		}
	}
	return nil
}

func isFunction(v ssa.Value) bool { return classOf(v.Type()) == ir.Function }

// writesOut reports whether an argument is a response, a connection or a file that the function has opened, taken as a writer.
func writesOut(v ssa.Value) bool {
	switch writer := v.(type) {
	case *ssa.ChangeInterface:
		return known.IsResponseWriter(writer.X.Type()) || known.IsConnection(writer.X.Type())
	case *ssa.MakeInterface:
		_, opened := writer.X.(*ssa.Extract)
		return opened && known.IsFileWriter(writer.X.Type(), writer.Type())
	}
	return false
}

// inert lowers a call without effects to a computation, which prune drops unless its result is used.
func (l *lowering) inert(op ir.Op, call *ssa.CallCommon) ir.Ref {
	if op.Class == ir.Resource && len(call.Args) == 2 {
		if resource, ok := text(call.Args[1]); ok {
			return l.emit(ir.Op{Kind: ir.Const, Class: ir.Resource, Flags: ir.Tracked, Name: "/" + resource})
		}
	}
	if op.Has(ir.Method) && known.NeedsReceiver(op.Name) && op.Args[0] != ir.None {
		// All that matters of the call is that it goes through its receiver.
		l.emit(ir.Op{Kind: ir.Load, Args: []ir.Ref{op.Args[0]}})
	}
	l.change(op)
	switch known.SetChangeOf(op.Name) {
	case known.MakesSet:
		if len(op.Args) == 1 && l.out.Truth(op.Args[0]) == ir.IsZero {
			return l.emit(ir.Op{Kind: ir.Alloc, Class: ir.Map})
		}
	case known.Inserts:
		l.storeElement(call.Args[0], nil, op.Args[1], call.Args[1].Type())
		return op.Args[0]
	case known.LooksUp:
		entry := l.emit(ir.Op{Kind: ir.Element, Class: ir.Bool, Args: op.Args})
		return l.emit(ir.Op{Kind: ir.Load, Class: ir.Bool, Args: []ir.Ref{entry}})
	case known.Removes:
		l.storeElement(call.Args[0], nil, l.emit(ir.Op{Kind: ir.Const, Flags: ir.Zero}), types.Typ[types.UntypedNil])
		return op.Args[0]
	}
	if known.Prints(op.Name) {
		return l.emit(ir.Op{Kind: ir.Print, Args: op.Args})
	}
	return l.emit(ir.Op{Kind: ir.Compute, Class: op.Class, Type: op.Type, Formula: op.Formula, Args: op.Args})
}

func (l *lowering) builtin(name string, call *ssa.CallCommon, flags ir.Flags) ir.Ref {
	switch name {
	case "append":
		return l.emit(l.typed(ir.Op{Kind: ir.Append, Args: l.operands(call.Args...)}, call.Args[0].Type()))
	case "len":
		return l.emit(ir.Op{Kind: ir.Compute, Class: ir.Number, Formula: known.Same, Args: l.operands(call.Args...)})
	case "close":
		return l.emit(ir.Op{Kind: ir.Close, Flags: flags, Args: l.operands(call.Args...)})
	case "delete", "clear":
		l.storeElement(call.Args[0], nil, l.emit(ir.Op{Kind: ir.Const, Flags: ir.Zero}), types.Typ[types.UntypedNil])
		return ir.None
	case "copy":
		if slice, ok := call.Args[0].Type().Underlying().(*types.Slice); ok {
			source := l.emit(l.typed(ir.Op{Kind: ir.Load, Args: []ir.Ref{l.element(call.Args[1], nil, slice.Elem())}}, slice.Elem()))
			l.storeElement(call.Args[0], nil, source, slice.Elem())
		}
	case "ssa:wrapnilchk":
		return l.ref(call.Args[0])
	}
	return l.emit(ir.Op{Kind: ir.Compute, Args: l.operands(call.Args...)})
}

func (l *lowering) isCaptured(ref ir.Ref) bool {
	op := &l.out.Ops[ref]
	return op.Kind == ir.Param && op.Number >= int64(len(l.fn.Params))
}
