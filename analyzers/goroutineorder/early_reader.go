package goroutineorder

import (
	"fmt"
	"slices"

	"github.com/startuplint/startuplint/internal/check"
	"github.com/startuplint/startuplint/internal/flow"
	"github.com/startuplint/startuplint/internal/ir"
	"github.com/startuplint/startuplint/internal/known"
	"github.com/startuplint/startuplint/internal/report"
	"github.com/startuplint/startuplint/internal/world"
)

// earlyReader reports state that is used before its first assignment.
func earlyReader(r *race) (report.Finding, bool) {
	if r.first != ir.IsZero {
		return report.Finding{}, false
	}
	assignedLater := r.readBranch.Precedes(r.writeBranch) && (!r.read.Has(pausesFirst) || takesTime(r.write, r.writeBranch, r.readBranch)) &&
		(!r.writerLaunched() || r.isJoined())
	var harm string
	var use report.Note
	switch crash := r.crash(r.read); {
	case crash != nil && (assignedLater || r.writerLaunched()):
		harm, use = "finds it nil", report.At(crash, "uses the nil value")
	case !assignedLater || !r.isSetOnce():
		return report.Finding{}, false
	case r.isNillable() && r.skipsForGood():
		harm = "silently skips its work"
	case !r.isNillable() && r.Class != ir.Bool && !r.read.Has(repeats) && !r.isGuard():
		harm = "works with a zero value"
	default:
		return report.Finding{}, false
	}
	return r.usedEarly(harm, use)
}

// earlyValue is earlyReader for a value that a goroutine sets once, and that is taken at once and for good.
func earlyValue(r *race) (report.Finding, bool) {
	if r.first != ir.IsZero || !r.writerLaunched() || r.Class == ir.Bool || r.Class == ir.Error ||
		r.read.Has(repeats) || onDemand(r.read) || !r.isSetOnce() || takesTime(r.read, r.readBranch, r.writeBranch) || r.isGuard() || r.isTested() {
		return report.Finding{}, false
	}
	return r.usedEarly("works with a zero value", report.Note{})
}

// isTested reports whether the reader branches on the unset value, and so expects it.
func (r *race) isTested() bool {
	c := flow.ConsequenceOf(r.read.Step, flow.Answer{Truth: r.first})
	return c.Outcome != nil && c.Outcome.SkipsAny() && r.Class != ir.Slice && r.Class != ir.Map
}

// takesTime reports whether a path first does something of unknown length, after another branch of the same frame.
func takesTime(path *world.Path, branch, since *world.Step) bool {
	return comesFirst(path, branch, since, func(s *world.Step) bool {
		return s.IsWait() || world.Is(world.Unseen, world.Publish, world.Sleep)(s)
	})
}

func (r *race) usedEarly(harm string, use report.Note) (report.Finding, bool) {
	if r.waitsForUnknown() {
		return report.Finding{}, false
	}
	remedy := "set it before the launch"
	if r.writerLaunched() {
		remedy += ", or wait on a channel or a gate.Value"
	}
	finding := r.finding(use)
	finding.Check = check.EarlyReader
	finding.Message = fmt.Sprintf("%s can use %s before %s first sets it, and then %s; %s",
		r.readerName(), r.Object, r.writerName(), harm, remedy)
	return finding, true
}

// crash returns an operation that panics or hangs if the path reads nil.
func (s *state) crash(read *world.Path) *world.Step {
	if s.Empty || read.Step.Object != s.Object || !s.isNillable() && read.Step.Op().Role != known.Load {
		return nil
	}
	if step := read.Step; step.Op().Has(ir.Tuple) && step.Func().Result(step.Ref, 1) != ir.None {
		return nil // the reader asks whether the key is there
	}
	return flow.Find(read, ir.IsZero, func(use flow.Use) bool {
		op := use.Op()
		if use.Carried || len(op.Args) == 0 || use.Outcome.Unsure(use.Ref) {
			return false
		}
		subject := op.Args[0]
		if op.Kind == ir.Store && op.Has(ir.Partial) && op.Class != ir.Other && subject != ir.None {
			subject = use.Func().Ops[subject].Args[0]
		}
		if !use.Outcome.Depends(subject) || use.Outcome.Truth(subject) != ir.IsZero || !use.Func().IsCopyOf(subject, use.Outcome.Source()) {
			return false
		}
		switch op.Kind {
		case ir.Field:
			return use.Func().Ops[subject].Class == ir.Pointer
		case ir.Call:
			// A library's Close commonly accepts nil.
			needsReceiver := op.Has(ir.Method) && !known.SaysStop(ir.ShortName(op.Name))
			return op.Name == "" || op.Has(ir.Dynamic) ||
				needsReceiver && use.Func().Ops[subject].Class == ir.Pointer && len(use.Frame.Callees(use.Ref)) == 0
		case ir.Send, ir.Receive, ir.Close:
			return !op.Has(ir.Selected)
		}
		return op.Kind == ir.Store && op.Has(ir.Partial)
	})
}

func (s *state) isNillable() bool {
	return slices.Contains([]ir.Class{ir.Pointer, ir.Interface, ir.Function, ir.Channel, ir.Map}, s.Class)
}

// isSetOnce reports whether the variable is set up, not kept up to date.
func (r *race) isSetOnce() bool {
	return !r.write.Step.Accumulates() && !slices.ContainsFunc(r.firstWrites(), func(write *world.Path) bool {
		return write.Scope == r.read.Scope && (onDemand(write) || write.Step.InLoop() || write.Has(isRepeated))
	})
}

// isJoined reports whether the launcher waits for the writer's goroutine, which makes the write a step of its own.
func (r *race) isJoined() bool {
	launch := launchBelow(r.write, r.writeBranch)
	return launch.Frame.Steps.Any(func(s *world.Step) bool { return s.Kind == world.Await && launch.Precedes(s) })
}

// skipsForGood reports whether a test for nil drops work that nothing will try again.
func (r *race) skipsForGood() bool {
	if r.read.Has(repeats) || r.Empty && r.read.Step.LooksUp() {
		return false
	}
	c := flow.ConsequenceOf(r.read.Step, flow.Answer{Truth: ir.IsZero})
	if c.Outcome == nil {
		return false
	}
	if _, told := c.Returned(); told {
		return false
	}
	return r.read.Step.Frame.Steps.Any(func(s *world.Step) bool {
		return s.Kind != world.Read && c.Outcome.Skips(s.Ref) && !known.SaysStop(ir.ShortName(s.Op().Name))
	})
}

func isRepeated(step *world.Step) bool {
	return step.Via == world.Repeated || step.Via == world.Condition
}

// repeats reports whether what a step leads to gets another turn.
func repeats(step *world.Step) bool {
	return isRepeated(step) || step.Via == world.Request || step.Via == world.Scrape || step.Kind != world.Launch && step.InLoop()
}

// pausesFirst reports whether time passes before the step. A launcher's next lines win against any timer, if they are quick.
func pausesFirst(step *world.Step) bool {
	return !step.Outside() && (step.Kind == world.Launch && known.IsDelayed(step.Op().Name) ||
		step.Frame.Steps.Any(func(pause *world.Step) bool {
			return (pause.Kind == world.Sleep || pause.Kind == world.Await) && pause.Precedes(step)
		}))
}
