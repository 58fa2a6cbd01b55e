package informersync

import (
	"slices"

	"github.com/startuplint/startuplint/internal/ir"
	"github.com/startuplint/startuplint/internal/world"
)

func isRequest(step *world.Step) bool { return step.Via == world.Request }

// isProbe reports whether a wait is a readiness probe: a request handler that tests the informer and does not read it.
func (c *coverage) isProbe(wait *world.Path) bool {
	return isRequest(wait.Goroutine()) && !c.isReadBy(wait.Goroutine().Callee)
}

func (c *coverage) isReadBy(frame *world.Frame) bool {
	return frame.Reaches(func(s *world.Step) bool { return slices.Contains(c.Reads, s) })
}

// awaitsReadyFlag reports whether a use is for a request that a probe keeps away until the informer has synced.
func (c *coverage) awaitsReadyFlag(use *world.Path) bool {
	return c.followsRequest(use) && c.hasReadyFlag()
}

// followsRequest reports whether a use runs for a request, or for an item that only requests send.
func (c *coverage) followsRequest(use *world.Path) bool {
	return use.Has(isRequest) || use.Local().Any(func(at *world.Step) bool {
		return at.Frame.Of(world.Await).Any(func(take *world.Step) bool {
			if take.Object == nil || !take.Precedes(at) {
				return false
			}
			sends := take.Object.Steps.Of(world.Signal).Where(func(s *world.Step) bool { return s.Op().Kind == ir.Send })
			return len(sends) > 0 && !sends.Any(func(send *world.Step) bool { return len(world.RequestHandlers(send)) == 0 })
		})
	})
}

// hasReadyFlag reports whether a probe serves a flag that is raised only after a wait for the informer.
func (c *coverage) hasReadyFlag() bool {
	for frame := range world.Above(c.Waits, world.IsCall) {
		for _, write := range frame.Of(world.Write) {
			if operand := write.Operand(); operand != ir.None && frame.Func.Ops[operand].Class == ir.Bool &&
				write.Stored() == ir.NonZero && c.after.Covers(write) && c.isServed(write.Object) {
				return true
			}
		}
		for i := range frame.Func.Ops {
			if raisesLentFlag(frame.Func, ir.Ref(i)) && c.after.Covers(&world.Step{Frame: frame, Ref: ir.Ref(i)}) {
				return true
			}
		}
	}
	return false
}

// raisesLentFlag reports whether an operation sets a local flag, of which other code has the address.
func raisesLentFlag(fn *ir.Func, ref ir.Ref) bool {
	op := &fn.Ops[ref]
	if op.Kind != ir.Store || op.Args[0] == ir.None || fn.Truth(op.Args[1]) != ir.NonZero {
		return false
	}
	flag := &fn.Ops[op.Args[0]]
	return flag.Kind == ir.Alloc && flag.Class == ir.Bool &&
		slices.ContainsFunc(fn.Ops, func(call ir.Op) bool { return call.Kind == ir.Call && slices.Contains(call.Args, op.Args[0]) })
}

func (c *coverage) isServed(flag *world.Object) bool {
	return slices.ContainsFunc(world.RequestHandlers(flag.Steps.Of(world.Read)...), func(probe *world.Frame) bool { return !c.isReadBy(probe) })
}
