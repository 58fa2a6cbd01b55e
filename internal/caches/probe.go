package caches

import (
	"slices"

	"github.com/startuplint/startuplint/internal/ir"
	"github.com/startuplint/startuplint/internal/order"
	"github.com/startuplint/startuplint/internal/world"
)

// probed finds a use for a request, which a readiness probe keeps away until the informer has synced.
func (j *judge) probed(use *world.Path) (order.Judgement, bool) {
	if !j.followsRequest(use) {
		return order.Judgement{}, false
	}
	probe := j.probe()
	return order.Because(order.Ordered, "a readiness probe keeps requests away until it has synced", probe), probe != nil
}

// findProbe returns a wait in a request handler that does not read the cache, or a flag that such a handler serves and that
// is raised only behind a wait. It may return nil.
func (j *judge) findProbe() *world.Step {
	for _, wait := range j.waitPaths() {
		if launch := wait.Goroutine(); launch != nil && isRequest(launch) && !j.isReadBy(launch.Callee) {
			return wait.Step
		}
	}
	holding := world.Above(j.Waits, world.IsCall)
	for _, frame := range j.Graph.Frames {
		if !holding[frame] {
			continue
		}
		for _, raise := range j.raisedFlags(frame) {
			if j.ready.Of(raise).Verdict != order.Early {
				return raise
			}
		}
	}
	return nil
}

func (c *Cache) raisedFlags(frame *world.Frame) world.Steps {
	raised := frame.Of(world.Write).Where(func(write *world.Step) bool {
		return write.Stored() == ir.NonZero && write.Operand() != ir.None && frame.Func.Ops[write.Operand()].Class == ir.Bool && c.isServed(write.Object)
	})
	for i := range frame.Func.Ops {
		if raisesLentFlag(frame.Func, ir.Ref(i)) {
			raised = append(raised, &world.Step{Frame: frame, Ref: ir.Ref(i), Kind: world.Write})
		}
	}
	return raised
}

func isRequest(step *world.Step) bool { return step.Via == world.Request }

func (c *Cache) isReadBy(frame *world.Frame) bool {
	return frame.Reaches(func(s *world.Step) bool { return slices.Contains(c.Reads, s) })
}

// followsRequest reports whether a use runs for a request, or for an item that only requests send.
func (c *Cache) followsRequest(use *world.Path) bool {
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

func (c *Cache) isServed(flag *world.Object) bool {
	return slices.ContainsFunc(world.RequestHandlers(flag.Steps.Of(world.Read)...), func(probe *world.Frame) bool { return !c.isReadBy(probe) })
}
