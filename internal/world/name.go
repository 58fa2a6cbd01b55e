package world

import (
	"slices"

	"github.com/startuplint/startuplint/internal/check"
	"github.com/startuplint/startuplint/internal/ir"
)

// PositionOf returns the place of an operation in the source.
func PositionOf(fn *ir.Func, op *ir.Op) check.Position {
	return check.Position{File: fn.File, Line: int(op.Line), Column: int(op.Column)}
}

// Origin returns the step at which the program names what this one launches.
func (s *Step) Origin() *Step {
	if s.Site != nil {
		return s.Site
	}
	return s
}

// Position returns the step's place in the source.
func (s *Step) Position() check.Position {
	if s.Ref == ExitRef {
		s = s.Site
	}
	return PositionOf(s.Func(), s.Op())
}

// maxTitleWrappers bounds the wrappers that a title looks through.
const maxTitleWrappers = 4

// Title names a frame for a reader. A wrapper that only calls one declared function takes that function's name.
func (f *Frame) Title() string {
	for range maxTitleWrappers {
		wrapper := f.Func.Is(ir.Literal) || len(f.Callers) > 0 && f.Callers[0].Func() == f.Func || f.isEntry()
		calls := f.Steps.Of(Call)
		if !wrapper || len(calls) == 0 || f.Steps.Any(Is(Get, List, Write, Publish, Start)) || slices.ContainsFunc(calls, func(s *Step) bool { return s.Callee.Func != calls[0].Callee.Func }) {
			break
		}
		f = calls[0].Callee
	}
	if len(f.Callers) > 0 && f.Callers[0].Func() == f.Func && len(f.Steps) > 0 && f.Steps[0].Ref == f.Callers[0].Ref {
		return ir.ShortName(f.Steps[0].Op().Name) // a library's function in a go statement
	}
	if f.Func.Is(ir.Literal) {
		return "a function in " + f.Func.ShortName()
	}
	return f.Func.ShortName()
}

func (f *Frame) isEntry() bool { return len(f.Steps) > 0 && f.Steps[0].Ref == EntryRef }
