package world

import (
	"cmp"
	"slices"

	"github.com/startuplint/startuplint/internal/ir"
)

// Index lists each step under what it acts on. Frames that were replaced as stale are left out.
func (w *World) Index() {
	w.outcomes, w.leadingTo = map[assumption]*ir.Outcome{}, map[*ir.Func]map[*Frame]bool{}
	var visit func(*Frame)
	visit = func(frame *Frame) {
		frame.indexed, frame.number, frame.Callers = true, len(w.Frames), nil
		w.Frames = append(w.Frames, frame)
		frame.serialNumber()
		slices.SortStableFunc(frame.Steps, func(a, b *Step) int { return cmp.Compare(a.Ref, b.Ref) })
		for _, step := range frame.Steps {
			frame.kinds |= 1 << step.Kind
			w.list(step)
			if step.Callee == nil {
				continue
			}
			if !step.Callee.indexed {
				visit(step.Callee)
			}
			step.Callee.Callers = append(step.Callee.Callers, step)
			if step.Kind == Offer && !step.Callee.IsScope {
				step.Callee.IsScope = true
				w.Scopes = append(w.Scopes, step.Callee)
			}
		}
	}
	for _, entry := range slices.Clone(w.Scopes) {
		visit(entry)
	}
	w.Informers = slices.DeleteFunc(w.Informers, (*Informer).isSuperseded)
	for _, cell := range w.Cells {
		cell.inheritGap()
	}
}

// inheritGap gives a variable the gap of a struct that it is in, at its own first step if the gap has none.
func (o *Object) inheritGap() {
	for outer := o.Parent; outer != nil && o.Gap == nil; outer = outer.Parent {
		o.Gap = outer.Gap
	}
	if o.Gap != nil && o.Gap.At == nil {
		o.Gap = &Gap{At: o.Steps[0], Reason: o.Gap.Reason}
	}
}

func (w *World) list(step *Step) {
	w.steps[step.Kind] = append(w.steps[step.Kind], step)
	if step.Object != nil {
		if (step.Kind == Read || step.Kind == Write) && !step.Object.listed {
			step.Object.listed = true
			w.Cells = append(w.Cells, step.Object)
		}
		step.Object.Written = step.Object.Written || step.Kind == Write
		step.Object.Steps = append(step.Object.Steps, step)
	}
	if step.Informer != nil {
		step.Informer.Steps = append(step.Informer.Steps, step)
	}
	if step.Factory != nil {
		step.Factory.Steps = append(step.Factory.Steps, step)
	}
	if step.Handler != nil {
		step.Handler.Steps = append(step.Handler.Steps, step)
	}
}

// Number returns the index of the frame in World.Frames.
func (f *Frame) Number() int { return f.number }

// IsBelow reports whether the frame was first reached after another, so that following such calls must end.
func (f *Frame) IsBelow(other *Frame) bool { return f.number > other.number }

// At returns the frame's steps at one operation.
func (f *Frame) At(ref ir.Ref) Steps {
	i, _ := slices.BinarySearchFunc(f.Steps, ref, func(s *Step, ref ir.Ref) int { return cmp.Compare(s.Ref, ref) })
	j := i
	for j < len(f.Steps) && f.Steps[j].Ref == ref {
		j++
	}
	return f.Steps[i:j]
}

// Siblings returns the steps of the same operation, with this one.
func (s *Step) Siblings() Steps { return s.Frame.At(s.Ref) }

// Callees returns the frames that an operation calls with its own arguments. Given a call's result, it finds the call.
func (f *Frame) Callees(ref ir.Ref) Steps {
	if op := &f.Func.Ops[ref]; op.Kind == ir.Extract {
		ref = op.Args[0]
	}
	return f.At(ref).Where(func(s *Step) bool { return s.Kind == Call && s.Via == Direct })
}

// Parameter returns the callee's operation for the operand at an index of a direct call, or None if it is unused.
func (s *Step) Parameter(operand int) ir.Ref {
	number := int64(operand - s.operandOffset())
	if number >= 0 && number < int64(s.Callee.Func.Params) {
		for i, op := range s.Callee.Func.Ops {
			if op.Kind != ir.Param {
				break
			}
			if op.Number == number {
				return ir.Ref(i)
			}
		}
	}
	return ir.None
}

// Argument returns the caller's operand for a parameter of a direct call. What a function value has captured or bound
// comes from that value.
func (s *Step) Argument(number int64) ir.Ref {
	args := s.Op().Args
	if i := int(number) + s.operandOffset(); number < int64(s.Callee.Func.Params) && i < len(args) {
		return args[i]
	}
	if len(args) == 0 {
		return ir.None
	}
	return args[0]
}

// operandOffset is 1 where a call's first operand is a function value, unless that takes the place of a receiver.
func (s *Step) operandOffset() int {
	return max(0, len(s.Op().Args)-int(s.Callee.Func.Params))
}

// Is returns a test for steps of the given kinds.
func Is(kinds ...StepKind) func(*Step) bool {
	return func(s *Step) bool { return slices.Contains(kinds, s.Kind) }
}

// Any reports whether a step satisfies the test.
func (steps Steps) Any(test func(*Step) bool) bool { return slices.ContainsFunc(steps, test) }

// First returns the first step, or nil.
func (steps Steps) First() *Step {
	if len(steps) == 0 {
		return nil
	}
	return steps[0]
}

// Of returns the frame's steps of one kind. Unlike Steps.Of, it does not search them on each call.
func (f *Frame) Of(kind StepKind) Steps {
	if f.kinds&(1<<kind) == 0 {
		return nil
	}
	if f.byKind == nil {
		f.byKind = map[StepKind]Steps{}
	}
	if f.byKind[kind] == nil {
		f.byKind[kind] = f.Steps.Of(kind)
	}
	return f.byKind[kind]
}

// maxWrappers bounds the helpers that only pass a call on.
const maxWrappers = 16

// Unwrapped returns the step itself or, if it calls a helper that does just one thing, that thing.
func (s *Step) Unwrapped() *Step {
	for range maxWrappers {
		if s.Kind != Call || s.Outside() || len(s.Callee.Steps) != 1 {
			break
		}
		s = s.Callee.Steps[0]
	}
	return s
}
