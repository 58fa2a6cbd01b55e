package replay

import (
	"fmt"
	"slices"
	"strings"

	"github.com/startuplint/startuplint/internal/ir"
	"github.com/startuplint/startuplint/internal/known"
)

// A question is a call of a method on an object that unseen code has made.
type question struct {
	receiver *object
	method   string
	// operands spells the arguments.
	operands string
}

// unseenResult returns the first result of a call to unseen code. A getter gives the same informer or factory each
// time that it is asked the same, so that a wait for one answer covers a read of another.
func (a *activation) unseenResult(op *ir.Op, args []objectSet) objectSet {
	if !isGetter(op) || len(args[0]) != 1 || !args[0][0].Given {
		return a.unknownResult(op, args)
	}
	q := question{args[0][0], op.Name, a.spell(op.Args[1:])}
	if a.answered[q] == nil {
		a.answered[q] = a.unknownResult(op, args)
	}
	return a.answered[q]
}

func isGetter(op *ir.Op) bool {
	isWiring := op.Shape != known.Plain || op.Class == ir.Interface && len(op.Args) == 1
	return op.Has(ir.Method) && isWiring && !strings.HasPrefix(ir.ShortName(op.Name), "New")
}

// spell names operands by their constant values, or else by the variables that they are read from.
func (a *activation) spell(operands []ir.Ref) string {
	var words []string
	for _, operand := range slices.DeleteFunc(slices.Clone(operands), func(ref ir.Ref) bool { return ref == ir.None }) {
		if op := &a.ops[operand]; op.Kind == ir.Const {
			words = append(words, fmt.Sprint(op.Number, op.Name))
		} else {
			words = append(words, strings.ToLower(ir.ShortName(a.frame.Func.NameOf(operand))))
		}
	}
	return strings.Join(words, ",")
}
