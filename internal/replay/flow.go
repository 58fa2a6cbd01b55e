package replay

import (
	"slices"

	"github.com/startuplint/startuplint/internal/summary"
)

// A Use is an operation that a value reaches.
type Use struct {
	// Step stands for the operation, which may have no step of its own.
	*Step
	Outcome *summary.Outcome
	// Carried tells that the value has been stored in something that the caller holds, and Outcome may be nil.
	Carried bool
}

// Takes reports whether an operand of the operation depends on the value.
func (u Use) Takes() bool {
	return u.Outcome != nil && slices.ContainsFunc(u.Op().Args, u.Outcome.Depends)
}

// maxFlowDepth bounds the calls into which a value is followed.
const maxFlowDepth = 5

// Flow follows the value that a path reads, given its truth, into callees and back up the path's goroutine.
// It returns the first operation that the value reaches or controls and that wanted accepts, or nil.
func (w *World) Flow(path *Path, truth summary.Truth, wanted func(Use) bool) *Step {
	f := &flow{world: w, wanted: wanted, seen: map[flowStart]bool{}}
	verdict, returned := Verdict{Truth: truth}, true
	for at := path; at != path.Launch && !at.Step.Outside() && (returned || f.carried); at = at.Up {
		wasCarried := f.carried
		c := &Consequence{Step: at.Step}
		if returned && (at == path || at.Step.Via == Direct) {
			c = w.Consequence(at.Step, verdict)
		}
		if c.Outcome != nil {
			if use := f.inspect(at.Step.Frame, c.Outcome, 0); use != nil {
				return use
			}
		}
		if wasCarried {
			if use := f.afterCarrying(at.Step); use != nil {
				return use
			}
		}
		if returned = false; c.Outcome != nil {
			verdict, returned = c.Returned()
		}
		if returned && verdict.Truth == summary.Unknown && at.Step.Func().Results[verdict.Result].Class == summary.Error {
			// State that is turned into an error is turned into a complaint.
			verdict.Truth = summary.NonZero
		}
	}
	return nil
}

type flow struct {
	world   *World
	wanted  func(Use) bool
	seen    map[flowStart]bool
	carried bool
}

type flowStart struct {
	frame *Frame
	param summary.Ref
}

func (f *flow) inspect(frame *Frame, outcome *summary.Outcome, depth int) *Step {
	fn := frame.Func
	for i := range fn.Ops {
		ref := summary.Ref(i)
		takes := slices.ContainsFunc(fn.Ops[i].Args, outcome.Depends)
		if !outcome.Reaches(ref) || !takes && !outcome.Controls(ref) {
			continue
		}
		use := Use{Step: &Step{Frame: frame, Ref: ref}, Outcome: outcome}
		if f.wanted(use) {
			return use.Step
		}
		if op := use.Op(); op.Kind == summary.Store && outcome.Depends(op.Args[1]) && isOutParameter(fn, op.Args[0]) {
			f.carried = true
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
func (f *flow) enter(use Use, depth int) *Step {
	for _, call := range use.Siblings().Where(func(s *Step) bool { return s.Callee != nil && s.Via == Direct }) {
		for i, arg := range use.Op().Args {
			param := call.Parameter(i)
			if !use.Outcome.Depends(arg) || param == summary.None || f.seen[flowStart{call.Callee, param}] {
				continue
			}
			f.seen[flowStart{call.Callee, param}] = true
			outcome := f.world.Assume(call.Callee.Func, param, use.Outcome.Truth(arg))
			if found := f.inspect(call.Callee, outcome, depth+1); found != nil {
				return found
			}
		}
	}
	return nil
}

func (f *flow) afterCarrying(step *Step) *Step {
	var found *Step
	for _, next := range step.Frame.Steps.Where(step.Precedes) {
		if next.Reaches(func(s *Step) bool {
			found = s
			return f.wanted(Use{Step: s, Carried: true})
		}) {
			return found
		}
	}
	return nil
}

// isOutParameter reports whether an address lies in something that the caller passed, other than the receiver.
func isOutParameter(fn *summary.Func, address summary.Ref) bool {
	for address = fn.Root(address); address != summary.None; address = fn.Root(fn.Ops[address].Args[0]) {
		if op := &fn.Ops[address]; op.Kind != summary.Load {
			return op.Kind == summary.Param && op.Number < int64(fn.Params) && (op.Number > 0 || fn.Receiver == "")
		}
	}
	return false
}
