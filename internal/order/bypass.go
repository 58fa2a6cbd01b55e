package order

import (
	"maps"
	"slices"

	"github.com/startuplint/startuplint/internal/flow"
	"github.com/startuplint/startuplint/internal/ir"
	"github.com/startuplint/startuplint/internal/world"
)

// A bypass is a way round a wait or a test.
type bypass struct {
	skipped *world.Step
	// answer, if set, is what the function returns on the way that is not round. Only a caller that heeds it is held back.
	answer *flow.Answer
}

// maxBypasses bounds the bypasses that are kept for one call. One that is not shown to be possible is enough.
const maxBypasses = 8

func (b bypass) doubt() Judgement {
	return Because(Unknown, b.skipped.Func().ShortName()+" waits for it only under a condition, which may hold whenever the use runs", b.skipped)
}

// doubtsAt returns what speaks against an operation that the run reaches being truly early.
func (u *run) doubtsAt(ref ir.Ref) (doubt *Judgement, bypasses []bypass) {
	if len(u.effects) == 0 {
		return nil, nil
	}
	target := u.fn.Ops[ref].Block
	for _, e := range u.effects {
		if e.incidental || !u.fn.Precedes(e.at.Ref, ref) {
			continue
		}
		switch passes := !e.blocks && u.reaches(e.at.Ref) && u.leads(e.at.Op().Block, target, -1); {
		case passes && e.doubt != nil:
			doubt = e.doubt
		case passes:
			bypasses = append(bypasses, e.bypassesTo(ref)...)
		case u.reaches(e.at.Ref):
			bypasses = append(bypasses, bypass{skipped: e.at})
		}
	}
	for _, b := range u.unsureBlocks {
		ways := u.fn.Blocks[b].Succs
		if from := u.unsure[b]; len(from.bypasses) == 0 && u.leads(ways[0], target, b) != u.leads(ways[1], target, b) {
			unsure := Because(Unknown, "the analysis cannot tell which way a test in "+u.fn.ShortName()+" goes until it is ready", from.at)
			return &unsure, bypasses
		}
	}
	return doubt, bypasses
}

// bypassesTo returns the bypasses in a callee without which the call would hold an operation back.
func (e *effect) bypassesTo(ref ir.Ref) (bypasses []bypass) {
	for _, b := range e.bypasses {
		if b.answer == nil {
			bypasses = append(bypasses, b)
			continue
		}
		outcome, op := flow.ConsequenceOf(e.at, *b.answer).Outcome, &e.at.Func().Ops[ref]
		if outcome == nil {
			continue
		}
		if i := slices.IndexFunc(op.Args, outcome.Depends); op.Kind == ir.Return && i >= 0 {
			bypasses = append(bypasses, bypass{b.skipped, &flow.Answer{Result: i, Truth: outcome.Truth(op.Args[i])}})
		} else if !outcome.Reaches(ref) {
			bypasses = append(bypasses, bypass{skipped: b.skipped})
		}
	}
	return bypasses
}

// exitsAround returns the effects that some of the returns lie beside, and not behind.
func (u *run) exitsAround(returns []ir.Ref) (bypasses []bypass) {
	for _, e := range u.effects {
		beside := func(ret ir.Ref) bool { return !u.fn.Precedes(e.at.Ref, ret) }
		if e.incidental || !u.holdsAt(e) || !slices.ContainsFunc(returns, beside) {
			continue
		}
		behind := slices.DeleteFunc(slices.Clone(returns), func(ret ir.Ref) bool {
			return e.blocks || !u.leads(e.at.Op().Block, u.fn.Ops[ret].Block, -1)
		})
		if len(behind) == 0 {
			bypasses = append(bypasses, bypass{skipped: e.at})
			continue
		}
		answers := u.answersAt(behind)
		for _, result := range slices.Backward(slices.Sorted(maps.Keys(answers))) {
			if answers[result] != ir.Unknown {
				bypasses = append(bypasses, bypass{e.at, &flow.Answer{Result: result, Truth: answers[result]}})
				break
			}
		}
	}
	return bypasses
}

// isPossible reports whether the conditions under which the wait is skipped can hold on a path that reaches the use.
// That is so if they are settings, and no setting at all decides whether the path is taken.
func (b bypass) isPossible(use *world.Path) bool {
	if b.skipped.Op().Has(ir.Selected) {
		return b.isTimeout()
	}
	fn, free := b.skipped.Func(), false
	for _, condition := range fn.Conditions(b.skipped.Ref) {
		if isSetToWait(b.skipped, condition) {
			return false
		}
		switch kindOf(b.skipped.Frame, condition) {
		case option, otherCache:
			free = true
		case opaque:
			return false
		}
	}
	return free && !use.Has(func(step *world.Step) bool { return b.mayShareOption(step) })
}

// isTimeout reports whether the wait is a case of a select that a timer can end.
func (b bypass) isTimeout() bool {
	return b.skipped.Op().Has(ir.Selected) && b.skipped.Frame.Steps.Any(timesOut)
}

// timesOut reports whether a step is the case of a select that a timer chooses.
func timesOut(step *world.Step) bool {
	op := step.Op()
	return op.Kind == ir.Receive && op.Has(ir.Selected) && (op.Class == ir.Time || step.Object != nil && step.Object.IsDeadline)
}

// isSetToWait reports whether a condition is a field that the program only ever sets to the constant which leads to a wait.
func isSetToWait(wait *world.Step, condition ir.Ref) (set bool) {
	fn := wait.Func()
	fn.Sources([]ir.Ref{condition}, func(ref ir.Ref) bool {
		load := &fn.Ops[ref]
		if load.Kind != ir.Load || load.Args[0] == ir.None || fn.Ops[load.Args[0]].Kind != ir.Field {
			return load.Kind == ir.Compute
		}
		field := &fn.Ops[load.Args[0]]
		set = wait.Frame.World.IsOnlyRaised(field) && !wait.Frame.Assume(ref, ir.NonZero).Skips(wait.Ref)
		return false
	})
	return set
}

// mayShareOption reports whether a step of the use's path hangs on an option that the skipped wait does not hang on too.
func (b bypass) mayShareOption(step *world.Step) bool {
	if step.Outside() {
		return false
	}
	return slices.ContainsFunc(step.Func().Conditions(step.Ref), func(condition ir.Ref) bool {
		// A wait that returns when it fails makes all that follows hang on the wait's own option.
		isOwn := step.Frame == b.skipped.Frame && slices.Contains(step.Func().Conditions(b.skipped.Ref), condition)
		return kindOf(step.Frame, condition) == option && !isOwn && !isLoopTest(step.Func(), condition)
	})
}

func isLoopTest(fn *ir.Func, condition ir.Ref) bool {
	loop, ok := fn.LoopAround(condition)
	return ok && fn.Blocks[loop.Head()].Cond == condition
}

// A conditionKind tells what decides a branch.
type conditionKind uint8

const (
	// failure is a test of an error.
	failure conditionKind = iota
	// option is a test of a flag, a setting or an argument.
	option
	// otherCache is a test of whether something has synced.
	otherCache
	// opaque is a test of anything else, such as the answer of a function.
	opaque
)

func kindOf(frame *world.Frame, condition ir.Ref) (kind conditionKind) {
	fn := frame.Func
	fn.Sources([]ir.Ref{condition}, func(ref ir.Ref) bool {
		switch op := &fn.Ops[ref]; {
		case op.Class == ir.Error:
			kind = max(kind, failure)
		case frame.At(ref).Any(world.Is(world.TestSync, world.WaitSync)):
			kind = max(kind, otherCache)
		case op.Kind == ir.Call && op.Has(ir.Foreign) && !op.Has(ir.Method):
			kind = max(kind, option) // such as a variable of the environment
		case op.Kind == ir.Call && op.Class == ir.Bool && op.Has(ir.Method) && len(op.Args) == 2 && isConstant(fn, op.Args[1]):
			kind = max(kind, option) // such as a feature gate
		case op.Kind == ir.Extract && op.Args[0] != ir.None && fn.Ops[op.Args[0]].Has(ir.Foreign) && !fn.Ops[op.Args[0]].Has(ir.Method):
			return true
		case op.Kind == ir.Call, op.Kind == ir.Extract, op.Kind == ir.Receive:
			kind = opaque
		case op.Kind == ir.Global, op.Kind == ir.Field, op.Kind == ir.Param:
			kind = max(kind, option)
		case op.Kind == ir.Compute && len(op.Args) > 0 && isConstant(fn, op.Args[len(op.Args)-1]) && op.Class == ir.Bool:
			kind = max(kind, option)
			return true
		default:
			return true
		}
		return false
	})
	return kind
}

func isConstant(fn *ir.Func, ref ir.Ref) bool { return ref != ir.None && fn.Ops[ref].Kind == ir.Const }
