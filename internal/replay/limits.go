package replay

import (
	"github.com/startuplint/startuplint/internal/check"
	"github.com/startuplint/startuplint/internal/ir"
	"github.com/startuplint/startuplint/internal/world"
)

// What -v says where a limit cuts the analysis short.
const (
	tooManyFrames   = "a limit on frames left the plain objects in some calls of this function unjudged"
	tooManyObjects  = "a limit on objects left some of those that this value may be unjudged"
	tooManyPackages = "a limit on the size of facts left the farthest packages that this one uses unseen"
)

// A limitKey lets each function tell of a limit once.
type limitKey struct {
	fn   *ir.Func
	note string
}

// noteLimit records a limit at an operation or, if that is nil, at the function.
func (p *player) noteLimit(fn *ir.Func, op *ir.Op, note string) {
	if p.limited[limitKey{fn, note}] {
		return
	}
	p.limited[limitKey{fn, note}] = true
	if op == nil {
		op = &ir.Op{Line: fn.Line, Column: fn.Column}
	}
	p.Limits = append(p.Limits, check.Step{Position: world.PositionOf(fn, op), Note: note})
}

func (a *activation) noteUnfollowed(callee *ir.Func) {
	limit := "size or depth"
	if a.usage[callee].running >= maxRecursion {
		limit = "recursion"
	}
	a.noteLimit(a.frame.Func, &a.ops[a.ref], "a limit on "+limit+" left this call of "+callee.Name+" unfollowed")
}

func (p *player) noteDropped() {
	if p.Program.IsWhole() {
		return
	}
	for _, fn := range p.Package.Funcs {
		if fn.Line > 0 {
			p.noteLimit(fn, nil, tooManyPackages)
			return
		}
	}
}
