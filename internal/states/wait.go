package states

import (
	"slices"

	"github.com/startuplint/startuplint/internal/flow"
	"github.com/startuplint/startuplint/internal/ir"
	"github.com/startuplint/startuplint/internal/known"
	"github.com/startuplint/startuplint/internal/order"
	"github.com/startuplint/startuplint/internal/world"
)

// maxWaitDepth bounds the calls between a path and a wait that is taken to be meant for it. Any long enough chain of calls
// waits for something.
const maxWaitDepth = 3

// before returns a step that satisfies the test and can run on the way to the read, with the writer under way, or nil.
func (o Overlap) before(test func(*world.Step) bool) *world.Step {
	if found := earlierOn(o.Read, o.ReadBranch, o.WriteBranch, test); found != nil {
		return found
	}
	return firstNear(o.afterLaunch(), test, map[*world.Frame]bool{})
}

// afterLaunch lists what the call that launches the writer goes on to do, before it returns to the reader's branch.
func (o Overlap) afterLaunch() (steps world.Steps) {
	launch, down := o.WriterLaunch(), o.WriteSteps()
	if launch == nil || o.IsAcross() || !o.WriteBranch.Precedes(o.ReadBranch) {
		return nil
	}
	for _, at := range down[1 : slices.Index(down, launch)+1] {
		steps = append(steps, at.Frame.Steps.Where(at.Precedes)...)
	}
	return steps
}

// earlierOn searches the way down a path from its branch, after another branch of the same frame.
func earlierOn(path *world.Path, branch, since *world.Step, test func(*world.Step) bool) *world.Step {
	seen := map[*world.Frame]bool{}
	for _, step := range from(path, branch) {
		earlier := step.Frame.Steps.Where(func(s *world.Step) bool { return s.Precedes(step) && (step != branch || since.Precedes(s)) })
		if found := firstNear(earlier, test, seen); found != nil {
			return found
		}
	}
	return nil
}

// firstNear returns the first step that satisfies the test, among the given ones and those a few calls below, or nil.
func firstNear(steps world.Steps, test func(*world.Step) bool, seen map[*world.Frame]bool) *world.Step {
	level := []world.Steps{steps}
	for range maxWaitDepth + 1 {
		for _, steps := range level {
			if i := slices.IndexFunc(steps, test); i >= 0 {
				return steps[i]
			}
		}
		level = stepsCalledBy(level, seen)
	}
	return nil
}

// stepsCalledBy returns the steps of each callee that has not been seen.
func stepsCalledBy(level []world.Steps, seen map[*world.Frame]bool) (called []world.Steps) {
	for _, steps := range level {
		for _, call := range steps {
			if call.Kind == world.Call && !seen[call.Callee] {
				seen[call.Callee] = true
				called = append(called, call.Callee.Steps)
			}
		}
	}
	return called
}

func (r *Race) waitsForUnknown() (order.Judgement, bool) {
	wait := r.before(func(s *world.Step) bool { return isOpaqueWait(s) && r.mayBeMeantForIt(s) || r.spinsOn(s) })
	if steps := r.Read.Local(); wait == nil {
		wait = steps[max(0, len(steps)-2):].Where(r.spinsOn).First()
	}
	if wait == nil || r.Trusts != nil && wait.Object == r.Trusts.Signal.Object {
		return order.Judgement{}, false
	}
	return order.Because(order.Unknown, wait.Func().ShortName()+" first waits for something, and the analysis cannot tell for what", wait), true
}

// mayBeMeantForIt rules out two kinds of wait: one for work, which does not hold off until the launcher's next lines have
// run, and, for a value that is kept up to date, one that is buried in other work of the reader.
func (r *Race) mayBeMeantForIt(wait *world.Step) bool {
	if r.WriterLaunch() == nil && r.IsAssignedLater() && takesWork(wait) {
		return false
	}
	onPath := r.Read.Has(func(s *world.Step) bool { return s.Frame == wait.Frame })
	return onPath || !r.IsRefreshed() || known.SaysWait(wait.Func().ShortName())
}

func takesWork(step *world.Step) bool {
	op := step.Op()
	return step.IsArrival() || step.Kind == world.Await && step.InLoop() && op.Kind == ir.Receive && op.Class != ir.Time && !step.IsShutdown()
}

// AwaitsWork reports whether the reader first takes work from a channel, a queue or a connection, which may be slow to come. A peer
// has time enough if the writer is slow too.
func (o Overlap) AwaitsWork() bool {
	work := o.before(func(s *world.Step) bool { return takesWork(s) || o.WriterLaunch() == nil && waitsOnCondition(s) })
	return work != nil && !(work.IsFromPeer() && o.IsWriterSlow())
}

// waitsOnCondition reports whether a step is a wait in a loop, as in a queue of the program's own. Such a wait may be for
// anything, so it counts only against the launcher's next lines.
func waitsOnCondition(step *world.Step) bool {
	return step.Kind == world.Await && step.Op().Kind == ir.Call && step.InLoop()
}

// spinsOn reports whether a step is the test of a loop that waits for the variable.
func (r *Race) spinsOn(test *world.Step) bool {
	if test.Kind == world.Call && test.SharesLoop(world.Sleep) {
		return test.Callee.Steps.Any(func(read *world.Step) bool { return r.isRetriedBy(test, read) })
	}
	if test.Kind != world.Read || test.Object != r.Read.Step.Object {
		return false
	}
	c := flow.ConsequenceOf(test, flow.Answer{Truth: r.First})
	return c.Outcome != nil && flow.AwaitsChange(test, c.Outcome)
}

// isRetriedBy reports whether a step reads the variable, and gives an answer for which a loop calls its function again.
func (r *Race) isRetriedBy(call, read *world.Step) bool {
	if read.Kind != world.Read || read.Object != r.Read.Step.Object {
		return false
	}
	inner := flow.ConsequenceOf(read, flow.Answer{Truth: r.First})
	if inner.Outcome == nil {
		return false
	}
	answer, tells := inner.Returned()
	if !tells || answer.Truth == ir.Unknown {
		return false
	}
	outer := flow.ConsequenceOf(call, answer)
	return outer.Outcome != nil && flow.AwaitsChange(call, outer.Outcome)
}

// isOpaqueWait reports whether a step waits for something whose source the order has not seen.
func isOpaqueWait(step *world.Step) bool {
	switch step.Kind {
	case world.Dequeue, world.Poll:
		return true
	case world.WaitSync:
		// What a HasSynced of the program's own stands for is not known.
		return step.Siblings().Of(world.Call).Any(func(test *world.Step) bool { return test.Reaches(world.Is(world.Read, world.Unseen)) })
	case world.Unseen:
		return known.SaysWait(ir.ShortName(step.Op().Name)) || step.IsArrival() && !step.IsFromPeer()
	case world.Await:
		return step.IsWait() && !step.IsShutdown() && !isPlainJoin(step)
	}
	return false
}

// isPlainJoin reports whether a step waits once, for goroutines that are in sight.
func isPlainJoin(await *world.Step) bool {
	if await.Object == nil || await.InLoop() && await.Op().Kind == ir.Receive {
		return false
	}
	return await.Object.Steps.Any(world.Is(world.Signal, world.Launch))
}

// Sleep returns a single sleep that always comes between the writer's launch and the read, or nil.
func (o Overlap) Sleep() *world.Step {
	if o.WriterLaunch() == nil || o.IsAcross() {
		return nil
	}
	for _, step := range o.ReadSteps() {
		for _, sleep := range slices.Concat(step.Frame.Of(world.Sleep), step.Frame.Of(world.Call)) {
			since := step != o.ReadBranch || o.WriteBranch.Precedes(sleep)
			if since && !step.Outside() && sleepsOnce(sleep) && step.Func().Dominates(sleep.Ref, step.Ref) {
				return sleep
			}
		}
	}
	return nil
}

// sleepsOnce reports whether a step outside any loop is a sleep, or calls a helper that does nothing else.
func sleepsOnce(step *world.Step) bool {
	inner := step.Unwrapped()
	return inner.Kind == world.Sleep && !inner.InLoop() && !step.InLoop()
}

// IsDelayed reports whether a timer gives the writer a head start.
func (o Overlap) IsDelayed() bool { return o.ReadSteps().Any(pausesFirst) }

func pausesFirst(step *world.Step) bool {
	if step.Outside() {
		return false
	}
	return step.Kind == world.Launch && known.IsDelayed(step.Op().Name) || step.Frame.Steps.Any(func(pause *world.Step) bool {
		isPause := pause.Kind == world.Sleep || pause.Kind == world.Await && pause.Op().Class == ir.Time
		return isPause && step.Func().Dominates(pause.Ref, step.Ref)
	})
}

// IsWriterSlow reports whether something of unknown length comes between the reader's launch and the write.
func (o Overlap) IsWriterSlow() bool {
	return earlierOn(o.Write, o.WriteBranch, o.ReadBranch, takesTime) != nil
}

// IsReaderSlow reports whether something of unknown length comes between the writer's launch and the read.
func (o Overlap) IsReaderSlow() bool { return o.before(takesTime) != nil }

func takesTime(step *world.Step) bool {
	return step.IsWait() || world.Is(world.Unseen, world.Publish, world.Sleep)(step)
}
