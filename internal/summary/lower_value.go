package summary

import (
	"go/constant"
	"go/token"
	"go/types"
	"hash/crc32"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/startuplint/startuplint/internal/ir"
	"github.com/startuplint/startuplint/internal/known"
)

// ref returns the operation for a value. Constants, functions and globals get theirs on first use.
func (l *lowering) ref(v ssa.Value) ir.Ref {
	if ref, ok := l.refs[v]; ok || v == nil {
		if v == nil {
			return ir.None
		}
		return ref
	}
	switch v := v.(type) {
	case *ssa.Const:
		l.define(v, constantOp(v))
	case *ssa.Function:
		l.define(v, l.closure(v, nil))
	case *ssa.Global:
		op := l.typed(ir.Op{Kind: ir.Global, Name: v.Pkg.Pkg.Path() + "." + v.Name()}, pointee(v.Type()))
		op.Flags |= ir.Tracked | ir.Mutable
		l.refs[v] = l.emit(op)
	}
	return l.lookup(v)
}

func constantOp(c *ssa.Const) ir.Op {
	op := ir.Op{Kind: ir.Const}
	zero := true
	if c.Value != nil {
		switch c.Value.Kind() {
		case constant.Bool:
			zero = !constant.BoolVal(c.Value)
		case constant.String:
			text := constant.StringVal(c.Value)
			zero, op.Number = text == "", int64(crc32.ChecksumIEEE([]byte(text)))
			if mayBeName(text) {
				op.Name = text
			}
			if known.IsReadyMessage(text) {
				op.Flags = ir.SaysReady
			}
		default:
			zero = constant.Sign(c.Value) == 0
			op.Number, _ = constant.Int64Val(constant.ToInt(c.Value))
		}
	}
	if zero {
		op.Flags = ir.Zero
	}
	return op
}

// maxText bounds the strings whose text a summary keeps.
const maxText = 100

// mayBeName tells a key, a path or an index's name from a format or a document.
func mayBeName(text string) bool { return len(text) <= maxText && !strings.ContainsAny(text, "%\n") }

func (l *lowering) closure(fn *ssa.Function, bindings []ssa.Value) ir.Op {
	op := ir.Op{Kind: ir.Closure, Name: functionID(fn), Args: l.operands(bindings...)}
	if object, ok := fn.Object().(*types.Func); ok {
		op.Role = l.callee(object).role
		if recv := object.Signature().Recv(); recv != nil {
			op.Flags |= ir.Method
			if types.IsInterface(recv.Type()) {
				op.Flags |= ir.Dynamic
			}
		}
	}
	return op
}

func (l *lowering) compute(v ssa.Value, formula known.Formula, args ...ir.Ref) {
	l.refs[v] = l.emit(ir.Op{Kind: ir.Compute, Class: l.types.describe(v.Type()).class, Formula: formula, Args: args})
}

func (l *lowering) value(v ssa.Value) {
	switch v := v.(type) {
	case *ssa.Alloc:
		l.alloc(v)
	case *ssa.MakeSlice, *ssa.MakeMap, *ssa.MakeChan:
		l.define(v, ir.Op{Kind: ir.Alloc})
	case *ssa.MakeClosure:
		l.define(v, l.closure(v.Fn.(*ssa.Function), v.Bindings))
	case *ssa.MakeInterface:
		op := ir.Op{Kind: ir.Box, Class: classOf(v.Type()), Args: l.operands(v.X), Name: methodNames(v.Type()), Type: typeName(v.X.Type())}
		if op.Class == ir.Interface && (op.Type != "" || l.types.describe(v.X.Type()).tracked) {
			op.Flags |= ir.Tracked
		}
		l.refs[v] = l.emit(op)
	case *ssa.FieldAddr:
		l.refs[v] = l.field(v.X, pointee(v.X.Type()), v.Field, pointee(v.Type()), leaks(l.builder, v))
	case *ssa.Field:
		l.define(v, ir.Op{Kind: ir.Load, Args: []ir.Ref{l.field(v.X, v.X.Type(), v.Field, v.Type(), 0)}})
	case *ssa.IndexAddr:
		l.refs[v] = l.element(v.X, v.Index, pointee(v.Type()))
	case *ssa.Index:
		l.define(v, ir.Op{Kind: ir.Load, Args: []ir.Ref{l.element(v.X, v.Index, v.Type())}})
	case *ssa.Lookup:
		t := first(v.Type())
		l.refs[v] = l.emit(l.typed(ir.Op{Kind: ir.Load, Args: []ir.Ref{l.element(v.X, v.Index, t)}}, t))
	case *ssa.TypeAssert:
		op := ir.Op{Kind: ir.Assert, Args: l.operands(v.X)}
		if v.CommaOk {
			op.Flags = ir.Tuple
		}
		l.refs[v] = l.emit(l.typed(op, v.AssertedType))
	case *ssa.Extract:
		l.extract(v)
	case *ssa.UnOp:
		l.unary(v)
	case *ssa.BinOp:
		l.binary(v)
	case *ssa.Range:
		l.refs[v] = l.ref(v.X)
	case *ssa.Next:
		l.refs[v] = l.ref(v.Iter)
	case *ssa.Slice:
		l.refs[v] = l.ref(v.X)
	case *ssa.ChangeType:
		l.refs[v] = l.ref(v.X)
	case *ssa.ChangeInterface:
		l.refs[v] = l.ref(v.X)
	case *ssa.Convert:
		l.refs[v] = l.ref(v.X)
	case *ssa.MultiConvert:
		l.refs[v] = l.ref(v.X)
	case *ssa.SliceToArrayPointer:
		l.refs[v] = l.ref(v.X)
	}
}

// first returns the type of the value in a "value, ok" pair.
func first(t types.Type) types.Type {
	if tuple, ok := t.(*types.Tuple); ok && tuple.Len() > 0 {
		return tuple.At(0).Type()
	}
	return t
}

func (l *lowering) alloc(v *ssa.Alloc) {
	t := pointee(v.Type())
	op := l.typed(ir.Op{Kind: ir.Alloc}, t)
	op.Shape = known.Plain
	if l.types.describe(t).foreign {
		op.Flags |= ir.Foreign
	}
	if slices.ContainsFunc(*v.Referrers(), isCapture) {
		op.Name = v.Comment
		op.Flags |= ir.Tracked | ir.Mutable | leaks(l.builder, v)
	} else if op.Class != ir.Struct && v.Heap {
		op.Flags |= ir.Tracked
	}
	l.refs[v] = l.emit(op)
}

func isCapture(use ssa.Instruction) bool {
	closure, ok := use.(*ssa.MakeClosure)
	return ok && closure.Fn.(*ssa.Function).Parent() != nil // a bound method captures no variable
}

// leaks returns Leaked if the address reaches code that may write through it unseen.
func leaks(b *builder, address ssa.Value) ir.Flags {
	for _, use := range *address.Referrers() {
		switch use := use.(type) {
		case *ssa.UnOp, *ssa.FieldAddr, *ssa.IndexAddr, *ssa.MakeClosure, *ssa.DebugRef:
		case *ssa.MakeInterface:
			if !isOnlyDecodedInto(use) {
				return ir.Leaked
			}
		case *ssa.Store:
			if use.Addr != address {
				return ir.Leaked
			}
		case ssa.CallInstruction:
			target := declaredTarget(use.Common())
			if target == nil {
				return ir.Leaked
			}
			// The replay follows a struct into the program's own functions.
			followed := classOf(pointee(address.Type())) == ir.Struct && target.Pkg() != nil && !known.IsLibrary(target.Pkg().Path())
			if target.Signature().Recv() == nil && b.callee(target).role == known.Unknown && !followed {
				return ir.Leaked
			}
		default:
			return ir.Leaked
		}
	}
	return 0
}

func (l *lowering) field(base ssa.Value, owner types.Type, index int, t types.Type, flags ir.Flags) ir.Ref {
	op := ir.Op{Kind: ir.Field, Class: l.types.describe(t).class, Flags: flags | ir.Tracked, Args: l.operands(base), Type: typeName(owner)}
	field := fieldOf(owner, index)
	if field == nil {
		return l.emit(op)
	}
	op.Name = field.Name()
	switch {
	case field.Pkg() != nil && field.Pkg() != l.pkg.Pkg && known.IsLibrary(field.Pkg().Path()):
		op.Flags |= ir.Foreign
	case field.Exported() || op.Class == ir.Map || l.mutable[field.Origin()]:
		op.Flags |= ir.Mutable
	}
	return l.emit(op)
}

func (l *lowering) element(collection, key ssa.Value, t types.Type) ir.Ref {
	d := l.types.describe(t)
	op := ir.Op{Kind: ir.Element, Class: d.class, Args: l.operands(collection, key)}
	if d.tracked {
		op.Flags |= ir.Tracked
	}
	if d.tracked && key != nil {
		if _, isMap := collection.Type().Underlying().(*types.Map); isMap {
			op.Flags |= ir.Keyed
		} else if countsUp(key) {
			op.Flags |= ir.InTurn
		}
	}
	return l.emit(op)
}

func (l *lowering) extract(v *ssa.Extract) {
	switch tuple := v.Tuple.(type) {
	case *ssa.Call:
		l.define(v, ir.Op{Kind: ir.Extract, Number: int64(v.Index), Args: l.operands(tuple)})
	case *ssa.Select:
		// selectCase has defined the received values. Which case ran is beyond a summary.
	case *ssa.Next:
		if v.Index == 2 {
			l.define(v, ir.Op{Kind: ir.Load, Args: []ir.Ref{l.element(tuple, nil, v.Type())}})
		} else {
			l.compute(v, known.ZeroOnly, l.ref(tuple))
		}
	default:
		if v.Index == 0 {
			l.refs[v] = l.ref(tuple)
		} else {
			l.compute(v, known.ZeroOnly, l.ref(tuple))
		}
	}
}

func (l *lowering) unary(v *ssa.UnOp) {
	switch v.Op {
	case token.MUL:
		if stored := l.lastStored(v); stored != nil {
			l.refs[v] = l.ref(stored)
		} else if name := resourceName(v); name != "" {
			l.define(v, ir.Op{Kind: ir.Const, Name: name})
		} else {
			l.define(v, ir.Op{Kind: ir.Load, Args: l.operands(v.X)})
		}
	case token.ARROW:
		l.refs[v] = l.receive(v.X, 0, isTimer(v.X))
	case token.NOT:
		l.compute(v, known.Not, l.ref(v.X))
	default:
		l.compute(v, known.Mixed, l.ref(v.X))
	}
}

// lastStored returns the value that a load of a local variable is sure to see. go/ssa keeps captured variables, and
// the results of a function that defers, in memory; this gives them back their flow.
func (b *builder) lastStored(load *ssa.UnOp) ssa.Value {
	switch load.X.(type) {
	case *ssa.Alloc, *ssa.FreeVar:
	default:
		return nil
	}
	block := load.Block()
	instrs := block.Instrs[:b.place(load)]
	for range 4 {
		for _, instr := range slices.Backward(instrs) {
			switch instr := instr.(type) {
			case *ssa.Store:
				if instr.Addr == load.X {
					return instr.Val
				}
				if rootOf(instr.Addr) == load.X {
					return nil
				}
			case *ssa.Call, *ssa.Go, *ssa.Select, *ssa.Send:
				if classOf(load.Type()) != ir.Error {
					return nil
				}
			}
		}
		if len(block.Preds) != 1 {
			return nil
		}
		block = block.Preds[0]
		instrs = block.Instrs
	}
	return nil
}

// rootOf strips field and element selections from an address.
func rootOf(address ssa.Value) ssa.Value {
	for {
		switch inner := address.(type) {
		case *ssa.FieldAddr:
			address = inner.X
		case *ssa.IndexAddr:
			address = inner.X
		default:
			return address
		}
	}
}

// resourceName spells a GroupVersionResource that is a literal of constants, so that equal literals name one informer.
func resourceName(load *ssa.UnOp) string {
	variable, ok := load.X.(*ssa.Alloc)
	if !ok || !known.IsResourceName(load.Type()) {
		return ""
	}
	var parts [3]string
	for _, use := range *variable.Referrers() {
		field, ok := use.(*ssa.FieldAddr)
		if !ok {
			if _, loads := use.(*ssa.UnOp); !loads {
				return ""
			}
			continue
		}
		for _, use := range *field.Referrers() {
			if store, ok := use.(*ssa.Store); ok {
				if parts[field.Field%3], ok = text(store.Val); !ok {
					return ""
				}
			}
		}
	}
	if parts[2] == "" {
		return ""
	}
	return strings.Join(parts[:], "/")
}

func text(v ssa.Value) (string, bool) {
	if c, ok := v.(*ssa.Const); ok && c.Value != nil && c.Value.Kind() == constant.String {
		return constant.StringVal(c.Value), true
	}
	return "", false
}

func (l *lowering) binary(v *ssa.BinOp) {
	x, y := l.ref(v.X), l.ref(v.Y)
	if x != ir.None && l.out.Ops[x].Kind == ir.Const && (v.Op == token.EQL || v.Op == token.NEQ) {
		x, y = y, x
	}
	if x == ir.None {
		return
	}
	constant := y != ir.None && l.out.Ops[y].Kind == ir.Const
	isNothing := constant && (l.out.Ops[y].Has(ir.Zero) || l.out.Ops[y].Number == -1 && l.isSearch(v.X))
	switch {
	case v.Op == token.GTR, v.Op == token.GEQ:
		l.compute(v, known.Greater, x, y)
	case v.Op == token.LSS, v.Op == token.LEQ:
		l.compute(v, known.Less, x, y)
	case v.Op == token.ADD && !constant && classOf(v.Type()) == ir.Number:
		l.compute(v, known.Sum, x, y)
	case v.Op == token.SUB:
		l.compute(v, known.Minus, x, y)
	case (v.Op == token.QUO || v.Op == token.REM) && !constant && isInteger(v.Type()):
		l.compute(v, known.Divides, x, y)
	case v.Op != token.EQL && v.Op != token.NEQ, !constant:
		l.compute(v, known.Mixed, x, y)
	case isNothing && v.Op == token.EQL:
		l.compute(v, known.Not, x)
	case isNothing:
		l.compute(v, known.Same, x)
	default:
		l.compute(v, known.ZeroOnly, x)
		if v.Op == token.NEQ {
			l.compute(v, known.Not, l.refs[v])
		}
	}
}

// isSearch reports whether a value is the index that a search of a list has found. Its -1 is summarized as zero.
func (l *lowering) isSearch(v ssa.Value) bool {
	call, ok := v.(*ssa.Call)
	if !ok || declaredTarget(&call.Call) == nil {
		return false
	}
	return known.SearchesList(l.callee(declaredTarget(&call.Call)).id)
}

func isInteger(t types.Type) bool {
	basic, ok := t.Underlying().(*types.Basic)
	return ok && basic.Info()&types.IsInteger != 0
}
