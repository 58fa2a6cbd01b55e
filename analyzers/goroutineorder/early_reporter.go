package goroutineorder

import (
	"fmt"
	"slices"
	"strings"

	"github.com/startuplint/startuplint/internal/check"
	"github.com/startuplint/startuplint/internal/flow"
	"github.com/startuplint/startuplint/internal/ir"
	"github.com/startuplint/startuplint/internal/known"
	"github.com/startuplint/startuplint/internal/report"
	"github.com/startuplint/startuplint/internal/world"
)

// earlyReporter reports a goroutine that publishes state which a sibling first sets, where the initial value reads as
// an answer.
func earlyReporter(r *race) (report.Finding, bool) {
	if !r.writerLaunched() || !r.readsAsAnswer() || !r.reportsUnasked() {
		return report.Finding{}, false
	}
	publish := flow.Find(r.read, r.first, func(use flow.Use) bool { return publishes(use) || r.provides(use) })
	if publish == nil {
		return report.Finding{}, false
	}
	finding := r.finding(report.At(publish, "publishes the result"))
	finding.Check = check.EarlyReporter
	writer := r.writerName()
	remedy := "call " + writer + " once before reporting"
	if strings.HasPrefix(writer, anonymous) {
		remedy = "set it once before reporting"
	}
	finding.Message = fmt.Sprintf("%s can publish %s before %s first sets it, so a healthy start reports a wrong status; "+
		"%s, or wait on a gate.Value", r.readerName(), r.Object, writer, remedy)
	return finding, true
}

// provides reports whether a list is returned by a function that the launcher of both goroutines has wired into a
// component of another package, which takes it for the whole list.
func (r *race) provides(use flow.Use) bool {
	fn, launch := use.Func(), r.write.Goroutine().Origin()
	if use.Op().Kind != ir.Return || !use.Takes() || !fn.Is(ir.Literal) || len(fn.Results) != 1 ||
		fn.Results[0].Class != ir.Slice && fn.Results[0].Class != ir.Map {
		return false
	}
	return fn.Name == launch.Func().Name && r.reader().Origin().Frame == launch.Frame &&
		use.Frame.Callers.Any(func(caller *world.Step) bool { return caller.Func().Package != fn.Package })
}

// reportsUnasked reports whether the reader acts on its own schedule, or answers a probe.
func (r *race) reportsUnasked() bool {
	if launch := r.read.Goroutine(); launch != nil && launch.Via == world.Request {
		return r.Class == ir.Bool || r.Class == ir.Time || r.Class == ir.Error || r.isAtomic()
	}
	return !onDemand(r.read)
}

func (s *state) isAtomic() bool { return s.writes[0].Op().Kind == ir.Call }

// readsAsAnswer reports whether the variable holds the result of a check, so that its initial value makes a claim.
func (r *race) readsAsAnswer() bool {
	write := r.write.Step
	if r.read.Step.LooksUp() {
		return false // a missing key is an answer that callers expect
	}
	if r.Class == ir.Map && write.Op().Has(ir.Partial) && r.write.Has(repeats) {
		// A table that is refreshed entry by entry, and read as a whole.
		return r.first == ir.IsZero && !write.Counts()
	}
	if write.Accumulates() || r.isCounter() {
		return false
	}
	class := r.Class
	if operand := write.Operand(); r.isAtomic() && operand != ir.None {
		class = write.Func().Ops[operand].Class
	}
	switch class {
	case ir.Error:
		return r.first == ir.NonZero
	case ir.Bool:
		return r.first == ir.IsZero && r.holdsVerdict()
	case ir.Number:
		return r.first == ir.IsZero && (r.holdsTimestamp() || r.choosesConstants() || r.holdsPhase())
	case ir.Function, ir.Channel, ir.Context, ir.Duration:
		return false
	}
	return r.first == ir.IsZero
}

// settings returns what the writer's goroutine can store.
func (r *race) settings() []flow.Setting {
	var all []flow.Setting
	for _, write := range r.writes.Where(func(s *world.Step) bool { return s.Object == r.Object }) {
		all = append(all, flow.Settings(write)...)
	}
	return all
}

// holdsVerdict tells a check's result from a flag that marks a phase, whose first false is true.
func (r *race) holdsVerdict() bool {
	return r.choosesConstants() || slices.ContainsFunc(r.settings(), func(s flow.Setting) bool {
		return s.Truth() == ir.Unknown && s.Value != ir.None && s.Step.Func().Ops[s.Value].Kind != ir.Param
	})
}

// choosesConstants reports whether one function stores a zero or a non-zero constant, as a test decides.
func (r *race) choosesConstants() bool {
	settings := r.settings()
	return slices.ContainsFunc(settings, func(yes flow.Setting) bool {
		if fn := yes.Step.Func(); yes.Value != ir.None && fn.Ops[yes.Value].Kind == ir.Phi {
			return !slices.ContainsFunc(fn.Values(yes.Value), func(v ir.Ref) bool { return fn.Truth(v) == ir.Unknown })
		}
		return yes.Truth() == ir.NonZero && slices.ContainsFunc(settings, func(no flow.Setting) bool {
			fn := no.Step.Func()
			return no.Truth() == ir.IsZero && no.Step.Frame == yes.Step.Frame && !no.Step.Op().Has(ir.Deferred) &&
				!fn.Dominates(no.Step.Ref, yes.Step.Ref) && !fn.Dominates(yes.Step.Ref, no.Step.Ref) && !no.Step.IsBlocked()
		})
	})
}

// holdsPhase reports whether a check returns the number as a value of a named type, whose zero has a meaning of its own.
func (r *race) holdsPhase() bool {
	return slices.ContainsFunc(r.settings(), func(s flow.Setting) bool {
		if s.Value == ir.None {
			return false
		}
		op := &s.Step.Func().Ops[s.Value]
		return (op.Kind == ir.Call || op.Kind == ir.Extract) && op.Type != ""
	})
}

func (r *race) holdsTimestamp() bool {
	return slices.ContainsFunc(r.settings(), func(s flow.Setting) bool {
		fn := s.Step.Func()
		return s.Value != ir.None && fn.Ops[s.Value].Kind == ir.Compute &&
			slices.ContainsFunc(fn.Ops[s.Value].Args, func(arg ir.Ref) bool { return arg != ir.None && fn.Ops[arg].Class == ir.Time })
	})
}

// maxDecisionDepth is how far below a goroutine's start a call that the value merely causes counts as its report.
// Deeper down, such calls are side effects of other work.
const maxDecisionDepth = 3

// publishes reports whether a use passes the value out of the component, or is an announcement that the value causes.
func publishes(use flow.Use) bool {
	if use.Op().Kind != ir.Call {
		return false
	}
	if use.Outcome.Unsure(use.Ref) && !hasAlternative(use) {
		// The test may be a guard that skips this turn.
		return false
	}
	if use.Carried {
		return use.Siblings().Any(world.Is(world.Publish)) && takesWhole(use) || isSink(use.Step) && !use.Siblings().Any(isComponent) &&
			slices.ContainsFunc(payload(use.Op()), func(arg ir.Ref) bool { return use.Func().IsCopyOf(arg, use.Outcome.Source()) })
	}
	if !use.Takes() && use.Depth > maxDecisionDepth {
		return false
	}
	if !use.Takes() && editsOwnState(use.Step) {
		return false
	}
	if leaves(use.Step) {
		return !use.Takes() || slices.ContainsFunc(payload(use.Op()), use.Outcome.Depends)
	}
	return !use.Takes() && use.Siblings().Of(world.Call).Any(func(call *world.Step) bool { return call.Callee.Steps.Any(leaves) })
}

// editsOwnState reports whether a function value is given the address of a field to fill in.
func editsOwnState(call *world.Step) bool {
	return call.Op().Name == "" && slices.ContainsFunc(payload(call.Op()), func(arg ir.Ref) bool {
		return arg != ir.None && call.Func().Ops[arg].Kind == ir.Field
	})
}

// takesWhole reports whether a call is given the thing that carries the value, or its encoding, and not just a field.
func takesWhole(use flow.Use) bool {
	fn, found := use.Func(), false
	fn.Sources(use.Op().Args, func(ref ir.Ref) bool {
		found = found || ref == use.Outcome.Source()
		return fn.Ops[ref].Kind != ir.Field && fn.Ops[ref].Class != ir.Text
	})
	return found
}

func leaves(step *world.Step) bool {
	return step.Siblings().Any(world.Is(world.Publish)) || isSink(step)
}

// isSink reports whether a call goes through an interface or a function value and is made for no result but an error.
func isSink(step *world.Step) bool {
	op := step.Op()
	return op.Kind == ir.Call && op.Role == known.Unknown && (op.Name == "" || op.Has(ir.Dynamic)) &&
		(op.Number == 0 || op.Has(ir.Fallible) && (op.Number == 1 || step.Func().Result(step.Ref, 0) == ir.None)) &&
		!op.Has(ir.Go|ir.Deferred) && !known.SaysStop(ir.ShortName(op.Name)) && !callsLiteral(step)
}

func callsLiteral(step *world.Step) bool {
	op := step.Op()
	return op.Name == "" && op.Args[0] != ir.None && step.Func().Ops[op.Args[0]].Kind == ir.Closure
}

// payload returns a call's operands, without the receiver or function value.
func payload(op *ir.Op) []ir.Ref {
	if op.Name == "" || op.Has(ir.Dynamic) {
		return op.Args[1:]
	}
	return op.Args
}

// isComponent reports whether a call through an interface leads to more of the program, not out of it.
func isComponent(call *world.Step) bool {
	return call.Callee != nil && call.Callee.Steps.Any(world.Is(world.Call, world.Launch))
}

// hasAlternative reports whether the other way of an undecided test publishes too.
func hasAlternative(use flow.Use) bool {
	fn := use.Func()
	return use.Frame.Steps.Any(func(other *world.Step) bool {
		return other.Ref != use.Ref && use.Outcome.Unsure(other.Ref) && other.Op().Name == use.Op().Name && leaves(other) &&
			!fn.Dominates(other.Ref, use.Ref) && !fn.Dominates(use.Ref, other.Ref)
	})
}
