package flow

import (
	"slices"

	"github.com/startuplint/startuplint/internal/ir"
	"github.com/startuplint/startuplint/internal/world"
)

// Inputs are what some values of one function are computed from. Contexts, loggers, durations and channel
// parameters are passed to everything, and are left out, but for a channel that is itself one of the values.
type Inputs struct {
	fn *ir.Func
	// Params holds the numbers of the parameters and captured variables.
	Params []int64
	// Own holds what the function makes, fetches or receives, and Picked what it looks up by a key.
	Own, Picked []ir.Ref
}

// InputsOf returns the inputs of values in a frame. A function literal among them stands for its verdict.
func InputsOf(frame *world.Frame, values []ir.Ref) Inputs {
	fn := frame.Func
	in := Inputs{fn: fn}
	seen := map[ir.Ref]bool{}
	for work := slices.Clone(values); len(work) > 0; {
		values, work = work, nil
		fn.Sources(values, func(ref ir.Ref) bool {
			op := &fn.Ops[ref]
			isStop := op.Kind == ir.Param && op.Class == ir.Channel && !slices.Contains(values, ref)
			if seen[ref] || isStop || isAmbient(op) {
				return false
			}
			seen[ref] = true
			switch {
			case op.Kind == ir.Param:
				in.Params = append(in.Params, op.Number)
			case op.Kind == ir.Closure && !op.Has(ir.Method) && slices.Contains(values, ref):
				work = append(work, decidingCaptures(frame.World.Program, op)...)
				return false
			case isFetch(op), isNewStruct(fn, ref), op.Kind == ir.Alloc && op.Class == ir.Channel && op.Name == "":
				in.Own = append(in.Own, ref)
			case isLookup(op):
				in.Picked = append(in.Picked, ref)
			}
			return true
		})
	}
	return in
}

// At returns the inputs of the arguments that a direct call gives for these.
func (in Inputs) At(call *world.Step) Inputs {
	args := make([]ir.Ref, len(in.Params))
	for i, number := range in.Params {
		args[i] = call.Argument(number)
	}
	return InputsOf(call.Frame, args)
}

// HasArgument reports whether an input is a parameter other than the receiver.
func (in Inputs) HasArgument() bool {
	return slices.ContainsFunc(in.Params, func(number int64) bool {
		isReceiver := number == 0 && in.fn.Receiver != ""
		return !isReceiver && number < int64(in.fn.Params)
	})
}

// HasCapture reports whether an input is a variable of the function around a literal.
func (in Inputs) HasCapture() bool {
	return slices.ContainsFunc(in.Params, func(number int64) bool { return number >= int64(in.fn.Params) })
}

func isAmbient(op *ir.Op) bool {
	return op.Class == ir.Context || op.Class == ir.Logger || op.Class == ir.Duration
}

func isFetch(op *ir.Op) bool {
	if op.Kind != ir.Call {
		return op.Kind == ir.Receive
	}
	constructs := op.Has(ir.Tracked) && !op.Has(ir.Method) && op.Class == ir.Pointer
	return constructs || op.Has(ir.Fallible)
}

func isLookup(op *ir.Op) bool {
	if op.Kind != ir.Call {
		return op.Kind == ir.Element
	}
	return op.Class >= ir.Pointer && (len(op.Args) > 1 || !op.Has(ir.Method))
}

// isNewStruct tells a struct that is made here from the home of a struct parameter or value receiver.
func isNewStruct(fn *ir.Func, variable ir.Ref) bool {
	op := &fn.Ops[variable]
	if op.Kind != ir.Alloc || op.Name != "" || op.Type == "" || !op.Has(ir.Tracked) || op.Has(ir.Foreign) {
		return false
	}
	return !slices.ContainsFunc(fn.Ops, func(store ir.Op) bool {
		return store.Kind == ir.Store && store.Args[0] == variable && store.Args[1] != ir.None && fn.Ops[store.Args[1]].Kind == ir.Param
	})
}

// decidingCaptures returns the variables that a function literal captures and that its verdict depends on.
func decidingCaptures(program *ir.Program, closure *ir.Op) (captures []ir.Ref) {
	fn := program.Func(closure.Name)
	if fn == nil {
		return closure.Args
	}
	fn.Sources(Deciding(fn), func(ref ir.Ref) bool {
		if op := &fn.Ops[ref]; op.Kind == ir.Param && op.Number >= int64(fn.Params) {
			captures = append(captures, closure.Args[op.Number-int64(fn.Params)])
		}
		return true
	})
	return captures
}

// Deciding returns the values that make up the verdict of a condition: a leading bool, or else its last result.
func Deciding(fn *ir.Func) (values []ir.Ref) {
	for _, ret := range fn.Returns() {
		switch args := fn.Ops[ret].Args; {
		case len(args) == 0:
		case fn.Results[0].Class == ir.Bool:
			values = append(values, args[0])
		default:
			values = append(values, args[len(args)-1])
		}
		values = append(values, fn.Conditions(ret)...)
	}
	return values
}

// Derives reports whether a value is computed from an operation that satisfies the test.
func Derives(fn *ir.Func, value ir.Ref, test func(*ir.Op) bool) (found bool) {
	fn.Sources([]ir.Ref{value}, func(ref ir.Ref) bool {
		found = found || test(&fn.Ops[ref])
		return !found
	})
	return found
}

// Behind returns the steps of a frame that values are computed from.
func Behind(frame *world.Frame, values []ir.Ref) (steps world.Steps) {
	frame.Func.Sources(values, func(ref ir.Ref) bool {
		steps = append(steps, frame.At(ref)...)
		return true
	})
	return steps
}
