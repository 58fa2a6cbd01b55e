package summary

import (
	"go/constant"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/startuplint/startuplint/internal/ir"
	"github.com/startuplint/startuplint/internal/known"
)

// A callee is a declared function with its entry in the library tables.
type callee struct {
	id      string
	role    known.Role
	formula known.Formula
}

func (b *builder) callee(fn *types.Func) callee {
	c, ok := b.callees[fn]
	if !ok {
		path, name := member(fn)
		c.id = path + "." + name
		if c.role, c.formula = known.Lookup(path, name); c.role == known.Unknown {
			c.role = known.RoleBySignature(fn)
		}
		b.callees[fn] = c
	}
	return c
}

// declaredTarget returns the function or interface method that a call names, or nil.
func declaredTarget(call *ssa.CallCommon) *types.Func {
	if call.IsInvoke() {
		return call.Method
	}
	if fn, ok := call.Value.(*ssa.Function); ok {
		object, _ := fn.Object().(*types.Func)
		return object
	}
	return nil
}

// halts reports whether control never passes the instruction.
func (b *builder) halts(instr ssa.Instruction) bool {
	call, ok := instr.(*ssa.Call)
	if !ok {
		return false
	}
	target := declaredTarget(call.Common())
	if target == nil {
		return false
	}
	c := b.callee(target)
	if c.role == known.Exit {
		return true
	}
	if call.Call.IsInvoke() {
		return false
	}
	if target.Pkg() == b.pkg.Pkg {
		return !b.mayReturn(b.pkg.Prog.FuncValue(target.Origin()))
	}
	imported := b.imports.Func(c.id)
	return imported != nil && imported.Is(ir.NeverReturns)
}

// mayReturn reports whether some path through the function reaches a return.
func (b *builder) mayReturn(fn *ssa.Function) bool {
	if fn == nil || len(fn.Blocks) == 0 || fn.Recover != nil && recovers(fn) {
		return true
	}
	if result, ok := b.returns[fn]; ok {
		return result
	}
	b.returns[fn] = true // the answer for a recursive call
	seen := make([]bool, len(fn.Blocks))
	for work := []*ssa.BasicBlock{fn.Blocks[0]}; len(work) > 0; {
		block := work[len(work)-1]
		work = work[:len(work)-1]
		if seen[block.Index] || slices.ContainsFunc(block.Instrs, b.halts) {
			continue
		}
		seen[block.Index] = true
		if _, ok := block.Instrs[len(block.Instrs)-1].(*ssa.Return); ok {
			return true
		}
		work = append(work, ways(block)...)
	}
	b.returns[fn] = false
	return false
}

func recovers(fn *ssa.Function) bool {
	for _, literal := range fn.AnonFuncs {
		for _, block := range literal.Blocks {
			for _, instr := range block.Instrs {
				if call, ok := instr.(*ssa.Call); ok && call.Call.Value.Name() == "recover" {
					return true
				}
			}
		}
	}
	return false
}

// pinsName reports whether a function of this package, or a plain helper of it, mentions a selector on an object's name.
func (b *builder) pinsName(fn *ssa.Function) bool {
	pins, ok := b.pins[fn]
	if ok {
		return pins
	}
	b.pins[fn] = false // the answer for a recursive call
	var operands []*ssa.Value
	for _, block := range fn.Blocks {
		for _, instr := range block.Instrs {
			for _, operand := range instr.Operands(operands[:0]) {
				helper, _ := (*operand).(*ssa.Function)
				pins = pins || isPin(*operand) || isPlainHelper(helper) && b.pinsName(helper)
			}
		}
	}
	b.pins[fn] = pins
	return pins
}

// isPlainHelper reports whether a function is a declared one that does the same on every call.
func isPlainHelper(fn *ssa.Function) bool {
	branches := func(block *ssa.BasicBlock) bool { return len(ways(block)) > 1 }
	return fn != nil && fn.Parent() == nil && !slices.ContainsFunc(fn.Blocks, branches)
}

func isPin(v ssa.Value) bool {
	c, ok := v.(*ssa.Const)
	return ok && c.Value != nil && c.Value.Kind() == constant.String && known.PinsName(constant.StringVal(c.Value))
}

// pinned reports whether a value is made from a selector on an object's name.
func (b *builder) pinned(v ssa.Value, seen map[ssa.Value]bool) bool {
	if v == nil || seen[v] {
		return false
	}
	seen[v] = true
	if fn, ok := v.(*ssa.Function); ok {
		return b.pinsName(fn) || slices.ContainsFunc(fn.AnonFuncs, b.pinsName)
	}
	instr, ok := v.(ssa.Instruction)
	if !ok {
		return isPin(v)
	}
	for _, operand := range instr.Operands(nil) {
		if b.pinned(*operand, seen) {
			return true
		}
	}
	switch v.(type) {
	case *ssa.Alloc, *ssa.MakeMap, *ssa.FieldAddr, *ssa.IndexAddr:
		return slices.ContainsFunc(*v.Referrers(), func(use ssa.Instruction) bool { return b.fillsWithPin(v, use, seen) })
	}
	return false
}

func (b *builder) fillsWithPin(variable ssa.Value, use ssa.Instruction, seen map[ssa.Value]bool) bool {
	switch use := use.(type) {
	case *ssa.Store:
		return use.Addr == variable && b.pinned(use.Val, seen)
	case *ssa.MapUpdate:
		return isPin(use.Key)
	case *ssa.FieldAddr:
		// The fields of the program's own structs have nothing to do with one another.
		return b.types.describe(use.X.Type()).foreign && b.pinned(use, seen)
	case *ssa.IndexAddr:
		return b.pinned(use, seen)
	}
	return false
}
