package ir

import (
	"fmt"
	"path"
	"strings"
)

var kindNames = [...]string{
	Param: "param", Const: "const", Global: "global", Closure: "closure", Alloc: "alloc", Field: "field", Element: "element",
	Load: "load", Store: "store", Append: "append", Box: "box", Assert: "assert", Phi: "phi", Compute: "compute",
	Extract: "extract", Call: "call", Print: "print", Send: "send", Receive: "receive", Close: "close", Return: "return",
	Halt: "halt",
}

func (k Kind) String() string { return kindNames[k] }

// flagNames is in the order of the flags' bits.
var flagNames = strings.Fields(`zero tracked mutable initial partial method dynamic go deferred selected pinned fallible
	foreign leaked tuple says-ready keyed in-turn iterates`)

func (f Flags) String() string {
	var names []string
	for bit, name := range flagNames {
		if f&(1<<bit) != 0 {
			names = append(names, name)
		}
	}
	return strings.Join(names, " ")
}

func (r Ref) String() string {
	if r == None {
		return "_"
	}
	return fmt.Sprintf("v%d", int32(r))
}

// String spells an operation without its place. Names keep the last element of their package's path.
func (op *Op) String() string {
	words := []string{op.Kind.String()}
	switch {
	case op.Kind == Const && op.Class == Text:
		words = append(words, fmt.Sprintf("%q", op.Name))
	case op.Kind == Box:
		words = append(words, path.Base(op.Type))
	case op.Name != "":
		words = append(words, path.Base(op.Name))
	case op.Kind == Const, op.Kind == Extract:
		words = append(words, fmt.Sprint(op.Number))
	}
	for _, arg := range op.Args {
		words = append(words, arg.String())
	}
	if op.Flags != 0 {
		words = append(words, "["+op.Flags.String()+"]")
	}
	return strings.Join(words, " ")
}

// String lists a function's blocks and operations, one on each line.
func (f *Func) String() string {
	var text strings.Builder
	fmt.Fprintf(&text, "func %s\n", f.ID)
	for b, block := range f.Blocks {
		fmt.Fprintf(&text, "b%d:\n", b)
		for ref := block.First; ref < block.End; ref++ {
			fmt.Fprintf(&text, "\t%s = %s", ref, &f.Ops[ref])
			if line := f.Ops[ref].Line; line > 0 {
				fmt.Fprintf(&text, " :%d", line)
			}
			text.WriteByte('\n')
		}
		if len(block.Succs) > 0 {
			fmt.Fprintf(&text, "\t%s\n", block.exit())
		}
	}
	return text.String()
}

func (b Block) exit() string {
	if b.Cond != None {
		return fmt.Sprintf("if %s goto b%d else b%d", b.Cond, b.Succs[0], b.Succs[1])
	}
	targets := make([]string, len(b.Succs))
	for i, next := range b.Succs {
		targets[i] = fmt.Sprintf("b%d", next)
	}
	return "goto " + strings.Join(targets, " or ")
}
