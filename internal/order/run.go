package order

import (
	"maps"
	"slices"

	"github.com/startuplint/startuplint/internal/ir"
	"github.com/startuplint/startuplint/internal/known"
	"github.com/startuplint/startuplint/internal/world"
)

// A run is what one frame can do while the thing is not ready.
type run struct {
	frame *world.Frame
	fn    *ir.Func
	args  arguments
	// effects is in the order of the operations.
	effects []*effect
	byRef   map[ir.Ref]*effect
	// stops holds, for each block, the first operation that does not return, or its end. It is nil if all can run.
	stops   []ir.Ref
	reached []bool
	// taken holds, for each block, the successors that it can go to.
	taken [][]int32
	// onward caches the blocks that can follow one block, without passing another.
	onward map[[2]int32][]bool
	// visited holds, by their heads, the loops that are sure to come to the turn that has an effect.
	visited map[int32]ir.Loop
	// unsure holds the blocks that end in a branch which hangs on readiness and could go either way.
	unsure map[int32]*effect
	// present lists the values that a wait is for, and that are tested for nil on the way to it.
	present []ir.Ref
	// unsureBlocks lists the keys of unsure, in order.
	unsureBlocks []int32
	// standings caches the standing of the operations that are reached.
	standings map[ir.Ref]standing
	basis     *basis
	sheet     *worksheet
}

type runKey struct {
	frame *world.Frame
	args  arguments
}

func (r *Readiness) run(frame *world.Frame, args arguments) *run {
	key := runKey{frame, args}
	if done := r.runs[key]; done != nil {
		r.restOn(done.basis)
		return done
	}
	u := &run{frame: frame, fn: frame.Func, args: args, sheet: &r.graph.sheet}
	u.basis = r.basisOf(func() bool { u.effects = r.effects(frame, args); return false })
	r.restOn(u.basis)
	if len(u.effects) > 0 || args != 0 {
		r.graph.work += len(u.fn.Blocks) + len(u.effects)
		u.prepare()
		for u.advance() {
		}
		u.unsureBlocks = slices.Sorted(maps.Keys(u.unsure))
	}
	r.runs[key] = u
	return u
}

func (u *run) prepare() {
	u.stops, u.reached = make([]ir.Ref, len(u.fn.Blocks)), make([]bool, len(u.fn.Blocks))
	u.standings = map[ir.Ref]standing{}
	u.taken, u.onward = make([][]int32, len(u.fn.Blocks)), map[[2]int32][]bool{}
	u.byRef, u.visited, u.unsure = map[ir.Ref]*effect{}, map[int32]ir.Loop{}, map[int32]*effect{}
	for b, block := range u.fn.Blocks {
		u.stops[b] = block.End
	}
	stop := func(step *world.Step) { u.stops[step.Op().Block] = min(u.stops[step.Op().Block], step.Ref) }
	for _, e := range u.effects {
		if u.byRef[e.at.Ref] = e; e.blocks {
			stop(e.at)
		}
		for _, loop := range visitedLoops(e.at) {
			u.visited[loop.Head()] = loop
		}
		if e.at.Kind != world.Read {
			u.present = append(u.present, guardedSubjects(e.at)...)
		}
	}
	if len(u.effects) > 0 {
		for _, quit := range u.frame.Of(world.Await).Where(u.givesUp) {
			stop(quit)
		}
	}
	u.reached[0] = true
}

// givesUp reports whether a step is the case of a select that returns when the program is told to stop. That is no
// way round the wait beside it: nothing that follows matters any more.
func (u *run) givesUp(await *world.Step) bool {
	op := await.Op()
	if !op.Has(ir.Selected) || op.Class != ir.Struct || u.byRef[await.Ref] != nil {
		return false
	}
	last := u.fn.Blocks[op.Block].End - 1
	return u.fn.Ops[last].Kind == ir.Return && !isGoodNews(await, last) &&
		!u.frame.Steps.Any(func(s *world.Step) bool { return await.Ref < s.Ref && s.Ref < last })
}

// isGoodNews reports whether a case returns a nil error on a signal that is given on the way up.
func isGoodNews(await *world.Step, ret ir.Ref) bool {
	fn, last := await.Func(), len(await.Func().Results)-1
	if last < 0 || fn.Results[last].Class != ir.Error || fn.Truth(fn.Ops[ret].Args[last]) != ir.IsZero || await.Object == nil {
		return false
	}
	return !await.IsShutdown() && await.Object.Steps.Of(world.Signal).Any(func(signal *world.Step) bool {
		return !signal.Op().Has(ir.Deferred) && !known.SaysStop(signal.Func().ShortName()) && signal.Frame.Of(world.Call).Any(signal.Precedes)
	})
}

// visitedLoops returns the loops over the collections that a step takes its subject from, and a loop that counts signals.
// Each has a turn for what is being asked about, so it cannot run no times.
func visitedLoops(step *world.Step) (loops []ir.Loop) {
	if !step.InLoop() {
		return nil
	}
	fn := step.Func()
	note := func(ref ir.Ref) {
		if loop, ok := fn.LoopAround(ref); ok && loop.Holds(step.Ref) {
			loops = append(loops, loop)
		}
	}
	if step.Kind == world.Await {
		note(step.Ref)
	}
	fn.Sources(step.Op().Args, func(ref ir.Ref) bool {
		op := &fn.Ops[ref]
		if op.Kind == ir.Element && op.Has(ir.Tracked) {
			note(ref)
		}
		return op.Class != ir.Text && (op.Kind != ir.Call || op.Has(ir.Method) || op.Name == "")
	})
	return loops
}

// guardedSubjects returns the values which a step needs not to be nil, and takes its subject from. The thing exists, or
// nothing could use it.
func guardedSubjects(step *world.Step) (values []ir.Ref) {
	fn := step.Func()
	for _, cond := range fn.Conditions(step.Ref) {
		test := &fn.Ops[cond]
		if test.Kind != ir.Compute || len(test.Args) != 1 || fn.Ops[max(test.Args[0], 0)].Class < ir.Pointer {
			continue
		}
		if value := test.Args[0]; fn.TruthAt(value, step.Ref) == ir.NonZero && takesFrom(step, value) {
			values = append(values, value)
		}
	}
	return values
}

// takesFrom reports whether a step's operands come from a value, or from another load of the same field.
func takesFrom(step *world.Step, value ir.Ref) (found bool) {
	fn := step.Func()
	fn.Sources(step.Op().Args, func(ref ir.Ref) bool {
		isLoad := fn.Ops[ref].Kind == ir.Load && fn.Ops[value].Kind == ir.Load
		found = found || ref == value || isLoad && fn.NameOf(ref) == fn.NameOf(value)
		return !found
	})
	return found
}

// advance takes each edge that can be taken, and reports whether it found a new one.
func (u *run) advance() (changed bool) {
	for b := range int32(len(u.fn.Blocks)) {
		if !u.reached[b] || u.stops[b] < u.fn.Blocks[b].End {
			continue
		}
		for _, to := range u.ways(b) {
			if !u.takes(b, to) {
				u.taken[b], u.reached[to], changed = append(u.taken[b], to), true, true
			}
		}
	}
	return changed
}

func (u *run) ways(b int32) []int32 {
	block := &u.fn.Blocks[b]
	if loop, ok := u.visited[b]; ok && !u.hasTurned(b) && u.byRef[block.Cond] == nil {
		return slices.DeleteFunc(slices.Clone(block.Succs), func(to int32) bool { return !loop.HoldsBlock(to) })
	}
	if block.Cond == ir.None || len(block.Succs) != 2 {
		return block.Succs
	}
	switch cond := u.value(block.Cond); {
	case u.leavesOnAnotherTurn(b, cond):
	case cond.truth == ir.NonZero:
		return block.Succs[:1]
	case cond.truth == ir.IsZero:
		return block.Succs[1:]
	case cond.from != nil && !cond.from.incidental:
		u.unsure[b] = cond.from
	}
	return block.Succs
}

// leavesOnAnotherTurn reports whether a branch that is decided on the thing's own turn of a loop can end the loop on the
// turn of something else, as one that asks whether any of several caches has synced does.
func (u *run) leavesOnAnotherTurn(b int32, cond fact) bool {
	if cond.from == nil || cond.truth == ir.Unknown || !hasOtherTargets(cond.from.at) {
		return false
	}
	other := u.fn.Blocks[b].Succs[0]
	if cond.truth == ir.NonZero {
		other = u.fn.Blocks[b].Succs[1]
	}
	return slices.ContainsFunc(visitedLoops(cond.from.at), func(loop ir.Loop) bool { return loop.HoldsBlock(b) && !loop.HoldsBlock(other) })
}

func hasOtherTargets(step *world.Step) bool {
	return step.Siblings().Any(func(other *world.Step) bool { return other != step && other.Kind == step.Kind })
}

// hasTurned reports whether the loop with the given head can go round.
func (u *run) hasTurned(head int32) bool {
	return slices.ContainsFunc(u.fn.Blocks[head].Preds, func(pred int32) bool { return pred >= head && u.takes(pred, head) })
}

// reaches reports whether an operation can begin.
func (u *run) reaches(ref ir.Ref) bool {
	if u.stops == nil {
		return true
	}
	block := u.fn.Ops[ref].Block
	return u.reached[block] && ref <= u.stops[block]
}

// leads reports whether the edges that can be taken lead from one block to another, without passing a third.
func (u *run) leads(from, to, avoided int32) bool {
	key := [2]int32{from, avoided}
	if u.onward[key] == nil {
		seen := make([]bool, len(u.fn.Blocks))
		for work := []int32{from}; len(work) > 0; work = work[1:] {
			if b := work[0]; b != avoided && !seen[b] {
				seen[b] = true
				work = append(work, u.taken[b]...)
			}
		}
		u.onward[key] = seen
	}
	return u.onward[key][to]
}

func (u *run) takes(from, to int32) bool { return slices.Contains(u.taken[from], to) }

// isStandIn reports whether the frame holds only one operation of its function, as that of a library's call in a go
// statement does.
func (u *run) isStandIn() bool {
	callers := u.frame.Callers
	return len(callers) > 0 && callers[0].Func() == u.fn && u.frame.Steps[0].Ref == callers[0].Ref &&
		u.frame.Steps[len(u.frame.Steps)-1].Ref == callers[0].Ref
}

// returns lists the returns after which the caller goes on.
func (u *run) returns() []ir.Ref {
	return slices.DeleteFunc(u.fn.Returns(), func(ret ir.Ref) bool {
		deferred := u.fn.Blocks[u.fn.Ops[ret].Block].Succs
		return !u.reaches(ret) || len(deferred) == 1 && u.stops[deferred[0]] < u.fn.Blocks[deferred[0]].End
	})
}

// keepsPolling reports whether a return of a poll's condition leaves it unsatisfied.
func (u *run) keepsPolling(ret ir.Ref) bool {
	for i, result := range u.fn.Results {
		truth := u.valueAt(u.fn.Ops[ret].Args[i], ret).truth
		if result.Class == ir.Error && truth == ir.NonZero || i == 0 && result.Class == ir.Bool && truth == ir.IsZero {
			return true
		}
	}
	return false
}

// neverReturns completes the effect of a call that does not return. One that never does anyway has none.
func (u *run) neverReturns(e *effect) *effect {
	held := u.lastHolding()
	if held == nil || u.fn.Is(ir.NeverReturns) {
		return nil
	}
	if e.blocks, e.why = true, held.why; e.at.Via == world.Condition && len(held.why.Steps) == 1 {
		e.why = Because(Ordered, e.at.Func().ShortName()+" waits for it first", held.why.Steps[0], e.at)
	}
	return e
}

// holdsAt reports whether an effect is reached, and can hold something back.
func (u *run) holdsAt(e *effect) bool { return e.why.Verdict == Ordered && u.reaches(e.at.Ref) }

// lastHolding returns the last effect that is reached and can hold something back, or nil.
func (u *run) lastHolding() *effect {
	for _, e := range slices.Backward(u.effects) {
		if u.holdsAt(e) {
			return e
		}
	}
	return nil
}

// answersAt returns what the returns agree on, for each result that readiness has a part in.
func (u *run) answersAt(returns []ir.Ref) answers {
	all, narrowed := answers{}, len(returns) < len(u.fn.Returns())
	for i := range u.fn.Results {
		var merged fact
		for n, ret := range returns {
			merged = merged.or(u.valueAt(u.fn.Ops[ret].Args[i], ret), n == 0)
		}
		if merged.from != nil || narrowed && merged.truth != ir.Unknown {
			all[i] = merged.truth
		}
	}
	return all
}
