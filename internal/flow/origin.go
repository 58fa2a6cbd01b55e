package flow

import (
	"github.com/startuplint/startuplint/internal/ir"
	"github.com/startuplint/startuplint/internal/world"
)

// A Term is the result of one operation, to be followed back to where it is spelled.
type Term struct {
	Program *ir.Program
	Func    *ir.Func
	Ref     ir.Ref
	// frame leads to the callers. It is nil in a function that is read on its own.
	frame *world.Frame
}

// TermAt returns the result of a step's operation.
func TermAt(step *world.Step) Term {
	return Term{step.Frame.World.Program, step.Func(), step.Ref, step.Frame}
}

// Op returns the value's operation.
func (v Term) Op() *ir.Op { return &v.Func.Ops[v.Ref] }

// Operands returns those of the operation's operands that the summary keeps.
func (v Term) Operands() (operands []Term) {
	for _, arg := range v.Op().Args {
		if arg != ir.None {
			operands = append(operands, v.at(arg))
		}
	}
	return operands
}

// Operand returns one operand. A negative index counts from the end.
func (v Term) Operand(index int) Term {
	args := v.Op().Args
	if index < 0 {
		index += len(args)
	}
	if index < 0 || index >= len(args) {
		return v.at(ir.None)
	}
	return v.at(args[index])
}

func (v Term) at(ref ir.Ref) Term {
	v.Ref = ref
	return v
}

// maxOrigins bounds the values that are looked at for one question.
const maxOrigins = 200

// Origins follows a value back through branches, interfaces, parameters, results and package variables. It returns the
// operations at which it can go no further, and reports whether those are all.
func (v Term) Origins() (origins []Term, complete bool) {
	complete = true
	seen := map[Term]bool{}
	for work := []Term{v}; len(work) > 0; work = work[1:] {
		switch next := work[0]; {
		case next.Ref == ir.None, len(seen) == maxOrigins:
			complete = false
		case !seen[next]:
			seen[next] = true
			earlier := next.earlier()
			if work = append(work, earlier...); earlier == nil {
				origins = append(origins, next)
			}
		}
	}
	return origins, complete
}

// earlier returns the values that this one is a copy of, or nil if it is none or they are unknown.
func (v Term) earlier() (values []Term) {
	switch op := v.Op(); op.Kind {
	case ir.Phi, ir.Box, ir.Assert:
		for _, arg := range op.Args {
			values = append(values, v.at(arg))
		}
	case ir.Param:
		return v.arguments()
	case ir.Call:
		return v.results(0)
	case ir.Extract:
		return v.Operand(0).results(int(op.Number))
	case ir.Load:
		if address := v.Operand(0); address.Ref != ir.None && address.Op().Kind == ir.Global {
			return address.assignments()
		}
	}
	return values
}

func (v Term) arguments() (values []Term) {
	if v.frame == nil || v.Op().Number >= int64(v.Func.Params) {
		return nil
	}
	for _, caller := range v.frame.Callers {
		argument := TermAt(caller).at(ir.None)
		if caller.Via == world.Direct && !caller.Outside() {
			argument.Ref = caller.Argument(v.Op().Number)
		}
		values = append(values, argument)
	}
	return values
}

func (v Term) results(index int) (values []Term) {
	if v.Ref == ir.None {
		return nil
	}
	callee := Term{Program: v.Program, Func: v.Program.Func(v.Op().Name)}
	if callee.Func == nil {
		return nil
	}
	if v.frame != nil && len(v.frame.Callees(v.Ref)) == 1 {
		callee.frame = v.frame.Callees(v.Ref)[0].Callee
		callee.Func = callee.frame.Func
	}
	for _, ret := range callee.Func.Returns() {
		values = append(values, callee.at(ret).Operand(index))
	}
	return values
}

// assignments returns what the package of a variable stores in it.
func (v Term) assignments() (values []Term) {
	home := v.Program.Home(v.Op().Name)
	if home == nil {
		return nil
	}
	for _, fn := range home.Funcs {
		for _, op := range fn.Ops {
			if op.Kind != ir.Store || op.Args[0] == ir.None {
				continue
			}
			if address := &fn.Ops[op.Args[0]]; address.Kind == ir.Global && address.Name == v.Op().Name {
				values = append(values, Term{Program: v.Program, Func: fn, Ref: op.Args[1]})
			}
		}
	}
	return values
}

// Texts returns the constant strings that a value can be, and reports whether it can be nothing else.
func (v Term) Texts() (texts []string, complete bool) {
	origins, complete := v.Origins()
	for _, origin := range origins {
		text, ok := origin.Func.Text(origin.Ref)
		if complete = complete && ok; ok {
			texts = append(texts, text)
		}
	}
	return texts, complete
}

// Stores returns the operations of its own function that store to a variable, or to its fields or elements.
func (v Term) Stores() (stores []Term) {
	for i, op := range v.Func.Ops {
		if op.Kind == ir.Store && v.Func.Root(op.Args[0]) == v.Ref {
			stores = append(stores, v.at(ir.Ref(i)))
		}
	}
	return stores
}

// Key returns the key under which a Store puts an element. Its Ref is None for any other.
func (v Term) Key() Term {
	if address := v.Operand(0); address.Ref != ir.None && address.Op().Kind == ir.Element {
		return address.Operand(1)
	}
	return v.at(ir.None)
}
