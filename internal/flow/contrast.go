package flow

import (
	"maps"
	"slices"

	"github.com/startuplint/startuplint/internal/ir"
	"github.com/startuplint/startuplint/internal/known"
	"github.com/startuplint/startuplint/internal/world"
)

// A contrast runs one frame twice in the abstract, side by side: with the early answer and with the true one.
type contrast struct {
	*Tracer
	frame *world.Frame
	fn    *ir.Func
	// source is the operation at which the runs part. It is None where the parameters differ.
	source ir.Ref
	seeds  map[ir.Ref]Value
	depth  int

	values      []Value
	early, late run
	// calls holds the callees that are given a tainted value.
	calls map[ir.Ref][]entered
	// avoidable marks the blocks that the late run may go round, and unsure those that the early one may.
	avoidable, unsure []bool
}

// A run is where control can go.
type run struct {
	blocks []bool
	edges  map[[2]int32]bool
	// turned holds the edges back to a loop's head that the last pass took.
	turned map[[2]int32]bool
}

func newRun(blocks int, first int32) run {
	r := run{blocks: make([]bool, blocks), edges: map[[2]int32]bool{}}
	r.blocks[first] = true
	return r
}

// again returns the start of the next pass, which knows of this one only the loops that have gone round. A branch that was
// open while a loop's variable was yet to be tainted may be decided now.
func (r run) again(first int32) run {
	next := newRun(len(r.blocks), first)
	next.turned = map[[2]int32]bool{}
	for edge := range r.edges {
		if from, head := edge[0], edge[1]; head <= from {
			next.turned[edge] = true
			next.blocks[head] = next.blocks[head] || head <= first
		}
	}
	return next
}

func (r run) takes(from, to int32) bool {
	return r.edges[[2]int32{from, to}] || r.turned[[2]int32{from, to}]
}

// maxPasses bounds the passes over one function. Each carries values once more round its loops.
const maxPasses = 8

func (t *Tracer) contrast(frame *world.Frame, source ir.Ref, seeds map[ir.Ref]Value, depth int) *contrast {
	fn := frame.Func
	c := &contrast{Tracer: t, frame: frame, fn: fn, source: source, seeds: seeds, depth: depth, values: make([]Value, len(fn.Ops))}
	c.avoidable, c.unsure = make([]bool, len(fn.Blocks)), make([]bool, len(fn.Blocks))
	c.early, c.late = newRun(len(fn.Blocks), c.firstBlock()), newRun(len(fn.Blocks), c.firstBlock())
	for range maxPasses {
		if !c.pass() {
			break
		}
	}
	return c
}

func (c *contrast) firstBlock() int32 {
	if c.source == ir.None {
		return 0
	}
	return c.fn.Ops[c.source].Block
}

// pass evaluates every block in order, and reports whether the runs have changed.
func (c *contrast) pass() bool {
	c.work += len(c.fn.Ops)
	early, late := c.early, c.late
	c.early, c.late = early.again(c.firstBlock()), late.again(c.firstBlock())
	avoidable, unsure := c.avoidable, c.unsure
	c.calls = map[ir.Ref][]entered{}
	for ref := range c.values {
		// What is stored in a value is learned anew. Only a loop's variables carry over.
		if !c.feedsLoop(ir.Ref(ref)) {
			c.values[ref] = Value{}
		}
	}
	for ref, seed := range c.seeds {
		c.values[ref] = seed
	}
	for b := range int32(len(c.fn.Blocks)) {
		if c.early.blocks[b] || c.late.blocks[b] {
			c.block(b)
		}
	}
	c.avoidable = c.oneSided(c.late, func(v Value) ir.Truth { return v.Late })
	c.markForced()
	c.unsure = c.oneSided(c.early, func(v Value) ir.Truth { return v.Early })
	return !maps.Equal(early.edges, c.early.edges) || !maps.Equal(late.edges, c.late.edges) ||
		!slices.Equal(avoidable, c.avoidable) || !slices.Equal(unsure, c.unsure)
}

func (c *contrast) feedsLoop(ref ir.Ref) bool {
	return c.fn.Ops[ref].Kind != ir.Alloc && c.fn.InLoop(ref)
}

func (c *contrast) block(b int32) {
	block := &c.fn.Blocks[b]
	for ref := block.First; ref < block.End; ref++ {
		if _, seeded := c.seeds[ref]; !seeded && c.follows(ref) {
			c.evaluate(ref)
		}
	}
	var cond Value
	if block.Cond != ir.None && c.values[block.Cond].Differs {
		cond = c.values[block.Cond]
	}
	c.early.leave(b, block.Succs, cond.Early)
	c.late.leave(b, block.Succs, cond.Late)
}

// follows reports whether an operation is not among those that come before the source in its own block.
func (c *contrast) follows(ref ir.Ref) bool {
	return ref > c.source || c.fn.Ops[ref].Block != c.firstBlock() || c.fn.Ops[ref].Kind == ir.Phi
}

func (r run) leave(b int32, ways []int32, cond ir.Truth) {
	if !r.blocks[b] {
		return
	}
	if len(ways) == 2 && cond == ir.NonZero {
		ways = ways[:1]
	} else if len(ways) == 2 && cond == ir.IsZero {
		ways = ways[1:]
	}
	for _, to := range ways {
		r.edges[[2]int32{b, to}], r.blocks[to] = true, true
	}
}

// oneSided marks the blocks that lie on just one side of a branch on the answer which a run cannot decide.
func (c *contrast) oneSided(r run, truth func(Value) ir.Truth) []bool {
	marked := make([]bool, len(c.fn.Blocks))
	for i, block := range c.fn.Blocks {
		b := int32(i)
		if !r.blocks[b] || block.Cond == ir.None || len(block.Succs) != 2 {
			continue
		}
		if cond := c.values[block.Cond]; !cond.Differs || truth(cond) != ir.Unknown {
			continue
		}
		yes, no := c.beyond(r, b, block.Succs[0]), c.beyond(r, b, block.Succs[1])
		// What follows a loop runs however many turns the loop takes.
		endsLoop := yes[b] && slices.ContainsFunc(block.Preds, func(pred int32) bool { return pred >= b })
		for x := range marked {
			marked[x] = marked[x] || yes[x] && !no[x] && x != i || no[x] && !yes[x] && x != i && !endsLoop
		}
	}
	return marked
}

// markForced takes for avoidable the blocks that the answer is one of several ways into, as in "if closed || list == nil".
func (c *contrast) markForced() {
	for i, block := range c.fn.Blocks {
		b := int32(i)
		if len(block.Succs) != 2 || !c.tainted(block.Cond) || !c.early.blocks[b] || !c.late.blocks[b] {
			continue
		}
		for way, forced := range block.Succs {
			other := block.Succs[1-way]
			if c.early.takes(b, forced) && !c.early.takes(b, other) && !c.late.takes(b, forced) && c.late.blocks[forced] {
				c.avoidable[forced] = c.avoidable[forced] || !c.beyond(c.late, b, other)[forced]
			}
		}
	}
}

// beyond marks the blocks that a run reaches by one way out of a branch, until it comes back to the branch.
func (c *contrast) beyond(r run, branch, way int32) []bool {
	seen := make([]bool, len(c.fn.Blocks))
	c.work += len(seen) / 4
	seen[way] = true
	for work := []int32{way}; len(work) > 0; work = work[1:] {
		for _, next := range c.waysOn(work[0], branch) {
			if work[0] != branch && !seen[next] && r.edges[[2]int32{work[0], next}] {
				seen[next] = true
				work = append(work, next)
			}
		}
	}
	return seen
}

// waysOn returns the successors of a block that follows a branch. A further turn of a loop around the branch is about
// another item, so only the loop's end counts, unless the answer decides on its turns too.
func (c *contrast) waysOn(b, branch int32) []int32 {
	block := &c.fn.Blocks[b]
	isHead := b < branch && slices.ContainsFunc(block.Preds, func(pred int32) bool { return pred >= b })
	if isHead && len(block.Succs) == 2 && !c.tainted(block.Cond) && !c.isSourceWithin(b) {
		return block.Succs[1:]
	}
	return block.Succs
}

func (c *contrast) isSourceWithin(head int32) bool {
	return c.source != ir.None && c.firstBlock() >= head
}

// control tells how the answer bears on whether an operation runs. It reports false if it does not.
func (c *contrast) control(ref ir.Ref) (How, bool) {
	b := c.fn.Ops[ref].Block
	switch early, late := c.early.blocks[b], c.late.blocks[b]; {
	case c.source != ir.None && (ref == c.source || c.fn.Dominates(ref, c.source)):
		return 0, false
	case !early:
		return Skipped, late
	case !late:
		return Provoked, true
	case c.unsure[b]:
		return Swayed, true
	default:
		return Provoked, c.avoidable[b]
	}
}

// value returns what is known of an operand, tainted or not.
func (c *contrast) value(ref ir.Ref) Value {
	if ref == ir.None {
		return Value{}
	}
	v := c.values[ref]
	if !v.Differs {
		v.Early = c.plainTruth(ref)
		v.Late = v.Early
	}
	return v
}

func (c *contrast) plainTruth(ref ir.Ref) ir.Truth {
	switch op := &c.fn.Ops[ref]; {
	case op.Kind == ir.Alloc && c.fn.IsEmptyCollection(ref):
		return ir.IsZero
	case op.Kind == ir.Alloc && op.Name == "":
		return ir.NonZero
	case op.Kind == ir.Append && c.value(op.Args[len(op.Args)-1]).Early == ir.NonZero:
		return ir.NonZero
	}
	return c.fn.Truth(ref)
}

func (c *contrast) operands(op *ir.Op) []Value {
	values := make([]Value, len(op.Args))
	for i, arg := range op.Args {
		values[i] = c.value(arg)
	}
	return values
}

func (c *contrast) tainted(ref ir.Ref) bool { return ref != ir.None && c.values[ref].Tainted() }

func (c *contrast) evaluate(ref ir.Ref) {
	op := &c.fn.Ops[ref]
	switch op.Kind {
	case ir.Phi:
		c.values[ref] = c.phi(ref)
	case ir.Store:
		c.store(ref)
	case ir.Call:
		c.call(ref)
	case ir.Extract, ir.Alloc, ir.Param, ir.Global:
		// A call sets its results, and a store its variable.
	default:
		c.values[ref] = Value{}
		if slices.ContainsFunc(op.Args, c.tainted) {
			c.values[ref] = c.derived(op)
		} else if c.gathersError(ref) {
			c.values[ref] = Failing
		}
	}
}

// gathersError reports whether the early run alone adds a new error to a list.
func (c *contrast) gathersError(ref ir.Ref) (gathers bool) {
	op := &c.fn.Ops[ref]
	if how, controlled := c.control(ref); op.Kind != ir.Append || !controlled || how != Provoked {
		return false
	}
	c.fn.Sources(op.Args[len(op.Args)-1:], func(source ir.Ref) bool {
		gathers = gathers || c.fn.Ops[source].Class == ir.Error && c.fn.Truth(source) == ir.NonZero
		return c.fn.Ops[source].Kind == ir.Alloc
	})
	return gathers
}

func (c *contrast) derived(op *ir.Op) Value {
	operands := c.operands(op)
	switch op.Kind {
	case ir.Field:
		return operands[0].field(op.Name)
	case ir.Element:
		if c.isIndexed(op) {
			return mixed(operands[0]) // a run that has an index has an element
		}
		if operands[0].Tainted() {
			return operands[0].part()
		}
	case ir.Load, ir.Box, ir.Assert:
		return operands[0]
	case ir.Append:
		return appended(operands)
	case ir.Compute:
		return computed(op.Formula, op.Class, operands)
	case ir.Closure:
		// Its captured variables are followed when it is called.
		return Value{Fields: map[string]Value{op.Name: mixed(operands...)}}
	}
	return mixed(operands...)
}

// isIndexed reports whether an operation takes a slice's element at an index that is not a constant.
func (c *contrast) isIndexed(op *ir.Op) bool {
	if op.Args[0] == ir.None || c.fn.Ops[op.Args[0]].Class != ir.Slice {
		return false
	}
	return op.Args[1] == ir.None || c.fn.Ops[op.Args[1]].Kind != ir.Const
}

func appended(parts []Value) Value {
	result := mixed(parts...)
	if slices.ContainsFunc(parts, func(v Value) bool { return v.Early == ir.NonZero }) {
		result.Early = ir.NonZero
	} else if !slices.ContainsFunc(parts, func(v Value) bool { return v.Early != ir.IsZero }) {
		result.Early = ir.IsZero
	}
	return result
}

func (c *contrast) phi(ref ir.Ref) Value {
	op := &c.fn.Ops[ref]
	early, late := c.inputs(ref, c.early), c.inputs(ref, c.late)
	b := op.Block
	chosen := c.early.blocks[b] && c.late.blocks[b] && !slices.Equal(early, late)
	for i, pred := range c.fn.Blocks[b].Preds {
		swayed := c.unsure[pred] && !c.unsure[b] || c.avoidable[pred] && !c.avoidable[b]
		chosen = chosen || swayed && op.Args[i] != ref && c.hasRival(op, i)
	}
	return choice(op.Class, c.valuesOf(early), c.valuesOf(late), chosen)
}

// hasRival reports whether a phi can take another value in place of one operand. What a loop's variable starts with is
// no rival to what a turn leaves in it.
func (c *contrast) hasRival(phi *ir.Op, operand int) bool {
	preds := c.fn.Blocks[phi.Block].Preds
	for i, pred := range preds {
		alike := (pred >= phi.Block) == (preds[operand] >= phi.Block)
		if alike && phi.Args[i] != phi.Args[operand] && (c.early.takes(pred, phi.Block) || c.late.takes(pred, phi.Block)) {
			return true
		}
	}
	return false
}

// inputs lists the operands that a phi can have in a run, other than itself.
func (c *contrast) inputs(phi ir.Ref, r run) []ir.Ref {
	op := &c.fn.Ops[phi]
	var taken, before []ir.Ref
	for i, pred := range c.fn.Blocks[op.Block].Preds {
		switch {
		case op.Args[i] == phi:
		case r.takes(pred, op.Block):
			taken = append(taken, op.Args[i])
		case !c.early.blocks[pred] && !c.late.blocks[pred] && op.Block <= c.firstBlock():
			before = append(before, op.Args[i])
		}
	}
	if taken == nil && r.blocks[op.Block] {
		// The loop round the source has left the variable as it was.
		taken = before
	}
	slices.Sort(taken)
	return slices.Compact(taken)
}

func (c *contrast) valuesOf(refs []ir.Ref) []Value {
	values := make([]Value, len(refs))
	for i, ref := range refs {
		values[i] = c.value(ref)
	}
	return values
}

// choice returns a value that is one of the early ones in the early run, and one of the late ones in the late run.
// Chosen tells that the answer has a say in which.
func choice(class ir.Class, early, late []Value, chosen bool) Value {
	if !chosen && !slices.ContainsFunc(early, Value.Tainted) && !slices.ContainsFunc(late, Value.Tainted) {
		return Value{}
	}
	e, l := joinAll(early), joinAll(late)
	result := e.join(l)
	result.Early, result.Late = e.Early, l.Late
	if class == ir.Error {
		// Other calls are taken to succeed, so an error that the answer chooses is its own doing.
		fails := func(v Value) bool { return v.Fails() || chosen && !v.Tainted() && v.Early == ir.NonZero }
		if !slices.ContainsFunc(early, fails) {
			return hiddenError(early)
		}
		return Value{Differs: true, Early: ir.NonZero, Late: ir.IsZero, Complains: true, NotFound: e.NotFound}
	}
	if chosen && !sameConstant(class, e, l) {
		result.Differs, result.Fields, result.Complains = true, nil, e.Complains
	}
	return result
}

// hiddenError returns the value of an error that only the late run has, if one of the values is that.
func hiddenError(values []Value) Value {
	if slices.ContainsFunc(values, func(v Value) bool { return v.Differs && v.Early == ir.IsZero && v.Late == ir.NonZero }) {
		return Lacking
	}
	return Value{}
}

// sameConstant reports whether both runs are sure to have one and the same value.
func sameConstant(class ir.Class, early, late Value) bool {
	if early.Tainted() || late.Tainted() || early.Early != late.Late {
		return false
	}
	return early.Early == ir.IsZero || early.Early == ir.NonZero && class == ir.Bool
}

func joinAll(values []Value) Value {
	if len(values) == 0 {
		return Value{}
	}
	joined := values[0]
	for _, v := range values[1:] {
		joined = joined.join(v)
	}
	return joined
}

// results returns the value of each result of the frame.
func (c *contrast) results() []Value {
	early, late := c.returns(c.early), c.returns(c.late)
	chosen := slices.ContainsFunc(slices.Concat(early, late), func(ret ir.Ref) bool {
		_, controlled := c.control(ret)
		return controlled
	})
	results := make([]Value, len(c.fn.Results))
	for i, result := range c.fn.Results {
		if len(early) > 0 {
			results[i] = choice(result.Class, c.returned(early, i), c.returned(late, i), chosen && c.varies(slices.Concat(early, late), i))
		}
	}
	return results
}

// returns lists the returns of a run. Those that pass on some other failure count only if there are no others.
func (c *contrast) returns(r run) []ir.Ref {
	all := slices.DeleteFunc(c.fn.Returns(), func(ret ir.Ref) bool { return !r.blocks[c.fn.Ops[ret].Block] })
	if own := slices.DeleteFunc(slices.Clone(all), c.failsAnyway); len(own) > 0 {
		return own
	}
	return all
}

func (c *contrast) failsAnyway(ret ir.Ref) bool {
	args := c.fn.Ops[ret].Args
	if len(args) == 0 || c.fn.Results[len(args)-1].Class != ir.Error {
		return false
	}
	failure := args[len(args)-1]
	if failure == ir.None || c.tainted(failure) || c.fn.TruthAt(failure, ret) != ir.NonZero {
		return false
	}
	how, controlled := c.control(ret)
	return c.followsFailure(ret) || !controlled || how != Provoked
}

// followsFailure reports whether a return comes as soon as some other call has failed, and so gives that call's error.
func (c *contrast) followsFailure(ret ir.Ref) bool {
	return slices.ContainsFunc(c.fn.Blocks[c.fn.Ops[ret].Block].Preds, func(pred int32) bool {
		cond := c.fn.Blocks[pred].Cond
		return cond != ir.None && !c.tainted(cond) && c.testsError(cond)
	})
}

func (c *contrast) testsError(cond ir.Ref) bool {
	op := &c.fn.Ops[cond]
	if op.Kind != ir.Compute || len(op.Args) != 1 || op.Args[0] == ir.None {
		return false
	}
	return c.fn.Ops[op.Args[0]].Class == ir.Error && op.Formula != known.Mixed
}

func (c *contrast) returned(returns []ir.Ref, result int) []Value {
	values := make([]Value, len(returns))
	for i, ret := range returns {
		ref := c.fn.Ops[ret].Args[result]
		if values[i] = c.value(ref); !values[i].Differs && values[i].Early == ir.Unknown {
			if values[i].Early = c.fn.TruthAt(ref, ret); c.makesError(ret, result) {
				values[i].Early = ir.NonZero
			}
			values[i].Late = values[i].Early
		}
	}
	return values
}

func (c *contrast) varies(returns []ir.Ref, result int) bool {
	first := c.fn.Ops[returns[0]].Args[result]
	return slices.ContainsFunc(returns, func(ret ir.Ref) bool { return c.fn.Ops[ret].Args[result] != first })
}

// makesError reports whether a result is an error that some call gives, beside a nil. No table lists every maker of errors.
func (c *contrast) makesError(ret ir.Ref, result int) bool {
	args := c.fn.Ops[ret].Args
	if result == 0 || c.fn.Results[result].Class != ir.Error || args[result] == ir.None || c.fn.Truth(args[0]) != ir.IsZero {
		return false
	}
	call := &c.fn.Ops[args[result]]
	return call.Kind == ir.Call && call.Block == c.fn.Ops[ret].Block && !c.doesWork(call)
}

// doesWork reports whether a call can succeed, as the one in "return Result{}, client.Update(ctx, object)" can.
func (c *contrast) doesWork(call *ir.Op) bool {
	isContext := func(arg ir.Ref) bool { return arg != ir.None && c.fn.Ops[arg].Class == ir.Context }
	if call.Role != known.Unknown || slices.ContainsFunc(call.Args, isContext) {
		return true
	}
	callee := c.frame.World.Program.Func(call.Name)
	return callee != nil && slices.ContainsFunc(callee.Returns(), func(ret ir.Ref) bool {
		return callee.Truth(callee.Ops[ret].Args[0]) == ir.IsZero
	})
}

// waived returns a return of a new error that only the late run gets to, if the early run always returns nil.
func (c *contrast) waived() ir.Ref {
	last := len(c.fn.Results) - 1
	if last < 0 || c.fn.Results[last].Class != ir.Error {
		return ir.None
	}
	gives := func(ret ir.Ref) ir.Truth { return c.fn.Truth(c.fn.Ops[ret].Args[last]) }
	if slices.ContainsFunc(c.returns(c.early), func(ret ir.Ref) bool { return gives(ret) != ir.IsZero }) {
		return ir.None
	}
	for _, ret := range c.fn.Returns() {
		if c.late.blocks[c.fn.Ops[ret].Block] && gives(ret) == ir.NonZero && !c.followsFailure(ret) {
			return ret
		}
	}
	return ir.None
}
