package flow

import (
	"slices"

	"github.com/startuplint/startuplint/internal/ir"
	"github.com/startuplint/startuplint/internal/world"
)

// A Use is an operation that a value reaches.
type Use struct {
	// Step stands for the operation, which may have no step of its own.
	*world.Step
	Outcome *ir.Outcome
	// Carried tells that the value has been stored inside something larger, which is what Outcome follows.
	Carried bool
	// Depth counts the declared functions between the start of the goroutine and the operation.
	Depth int
}

// Takes reports whether an operand of the operation depends on the value.
func (u Use) Takes() bool {
	return slices.ContainsFunc(u.Op().Args, u.Outcome.Depends)
}

// maxFlowDepth bounds the calls into which a value is followed.
const maxFlowDepth = 5

// Find follows the value that a path reads, given its truth, into callees and back up the path's goroutine.
// It returns the first operation that the value reaches or controls and that wanted accepts, or nil.
func Find(path *world.Path, truth ir.Truth, wanted func(Use) bool) *world.Step {
	f := &search{wanted: wanted, seen: map[flowStart]bool{}}
	answer, returned := Answer{Truth: truth}, true
	var filled []int64
	for at := path; at != path.Launch && !at.Step.Outside() && (returned || filled != nil); at = at.Up {
		step := at.Step
		if at != path && step.Via != world.Direct {
			return nil
		}
		f.height = at.Local().Distance() - 1
		var consequences []*Consequence
		if returned {
			consequences = append(consequences, ConsequenceOf(step, answer))
		}
		for _, param := range filled {
			if holder := holderOf(step.Func(), step.Argument(param)); holder != ir.None {
				consequences = append(consequences, &Consequence{Step: step, Outcome: step.Frame.Assume(holder, ir.Unknown)})
			}
		}
		f.carried = f.carried || filled != nil
		returned, filled = false, nil
		for _, c := range consequences {
			if c.Outcome == nil {
				continue
			}
			if use := f.inspect(step.Frame, c.Outcome, step.Ref, 0); use != nil {
				return use
			}
			filled = append(filled, filledParameters(step.Func(), c.Outcome)...)
			if next, ok := f.returned(c); ok {
				answer, returned = next, true
			}
		}
	}
	return nil
}

type search struct {
	wanted  func(Use) bool
	seen    map[flowStart]bool
	carried bool
	// height is the Depth of the path's frame that is being inspected.
	height int
}

type flowStart struct {
	frame *world.Frame
	param ir.Ref
}

func (f *search) returned(c *Consequence) (Answer, bool) {
	fn := c.Step.Func()
	if f.carried {
		// Only the larger thing itself passes the value on, not a decision about it.
		for _, ret := range c.Outcome.Returns() {
			if i := slices.IndexFunc(fn.Ops[ret].Args, func(v ir.Ref) bool { return fn.IsCopyOf(v, c.Outcome.Source()) }); i >= 0 {
				return Answer{Result: i}, true
			}
		}
		return Answer{}, false
	}
	answer, ok := c.Returned()
	if ok && answer.Truth == ir.Unknown && fn.Results[answer.Result].Class == ir.Error {
		// State that is turned into an error is turned into a complaint.
		answer.Truth = ir.NonZero
	}
	return answer, ok
}

// inspect offers each operation after the given one that the value reaches or controls.
func (f *search) inspect(frame *world.Frame, outcome *ir.Outcome, after ir.Ref, depth int) *world.Step {
	fn := frame.Func
	for i := range fn.Ops {
		ref := ir.Ref(i)
		takes := slices.ContainsFunc(fn.Ops[i].Args, outcome.Depends)
		if !takes && (f.carried || !outcome.Controls(ref)) || !outcome.Reaches(ref) || !fn.Precedes(after, ref) {
			continue
		}
		use := Use{Step: &world.Step{Frame: frame, Ref: ref}, Outcome: outcome, Carried: f.carried, Depth: f.height + depth}
		if f.wanted(use) {
			return use.Step
		}
		if takes && depth < maxFlowDepth && !outcome.Unsure(ref) {
			if found := f.enter(use, depth); found != nil {
				return found
			}
		}
	}
	return nil
}

// enter follows the value into the callees that are given it.
func (f *search) enter(use Use, depth int) *world.Step {
	for _, call := range use.Siblings().Where(func(s *world.Step) bool { return s.Callee != nil && s.Via == world.Direct }) {
		for i, arg := range use.Op().Args {
			param := call.Parameter(i)
			if !use.Outcome.Depends(arg) || f.carried && !use.Func().IsCopyOf(arg, use.Outcome.Source()) ||
				param == ir.None || f.seen[flowStart{call.Callee, param}] {
				continue
			}
			f.seen[flowStart{call.Callee, param}] = true
			outcome := call.Callee.Assume(param, use.Outcome.Truth(arg))
			if found := f.inspect(call.Callee, outcome, param, depth+1); found != nil {
				return found
			}
		}
	}
	return nil
}

// filledParameters returns the parameters, other than the receiver, inside which a function leaves the value.
func filledParameters(fn *ir.Func, outcome *ir.Outcome) []int64 {
	var filled []int64
	note := func(holder ir.Ref) {
		if holder == ir.None {
			return
		}
		if op := &fn.Ops[holder]; op.Kind == ir.Param && op.Number < int64(fn.Params) && (op.Number > 0 || fn.Receiver == "") &&
			!slices.Contains(filled, op.Number) {
			filled = append(filled, op.Number)
		}
	}
	note(outcome.Source())
	for i, op := range fn.Ops {
		if ref := ir.Ref(i); op.Kind == ir.Store && outcome.Reaches(ref) && (outcome.Depends(op.Args[1]) || outcome.Controls(ref)) {
			note(holderOf(fn, op.Args[0]))
		}
	}
	return filled
}

// holderOf returns the outermost value that an address or a pointer lies in.
func holderOf(fn *ir.Func, address ir.Ref) ir.Ref {
	address = fn.Root(address)
	for address != ir.None && fn.Ops[address].Kind == ir.Load {
		address = fn.Root(fn.Ops[address].Args[0])
	}
	return address
}
