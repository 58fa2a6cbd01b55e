package world

import (
	"slices"

	"github.com/startuplint/startuplint/internal/ir"
	"github.com/startuplint/startuplint/internal/known"
)

// IsForTests reports whether the package under analysis only supports tests.
func (w *World) IsForTests() bool { return known.IsTestSupport(w.Package.Path, w.Package.Module) }

// IsForTests reports whether a path begins in a function that takes a test's handle, that makes a mock, or that only
// a test can name.
func (p *Path) IsForTests() bool {
	fn := p.Scope.Func
	isRun := fn.Name == "main" || fn.Name == "init"
	if known.IsMockFile(fn.File) || fn.Receiver == "" && !isRun && !fn.Is(ir.Exported|ir.Referenced|ir.Literal) {
		return true
	}
	return slices.ContainsFunc(fn.Ops, func(op ir.Op) bool { return op.Kind == ir.Param && known.IsTestHandle(op.Type) })
}
