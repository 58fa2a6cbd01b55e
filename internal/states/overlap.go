package states

import (
	"slices"

	"github.com/startuplint/startuplint/internal/ir"
	"github.com/startuplint/startuplint/internal/known"
	"github.com/startuplint/startuplint/internal/world"
)

// An Overlap is two paths of which the first is meant to follow the second.
type Overlap struct {
	Read, Write *world.Path
	// ReadBranch and WriteBranch are the steps at which the paths part: two of one frame, or the first of two scopes.
	ReadBranch, WriteBranch *world.Step
}

// overlapOf pairs two paths of one scope. It reports whether the first can be taken before the second has ended.
func overlapOf(read, write *world.Path) (Overlap, bool) {
	if read.Scope != write.Scope {
		return Overlap{}, false
	}
	readBranch, writeBranch, ok := world.Fork(read, write)
	o := Overlap{read, write, readBranch, writeBranch}
	return o, ok && o.isConcurrent()
}

func (o Overlap) isConcurrent() bool {
	reader, writer := o.readerLaunch() != nil, o.WriterLaunch() != nil
	switch {
	case o.ReadBranch.Ref == o.WriteBranch.Ref:
		return reader && writer && !areOfOtherModes(o.ReadBranch.Site, o.WriteBranch.Site)
	case o.ReadBranch.Precedes(o.WriteBranch):
		return reader && !o.isReaderJoined()
	}
	return writer && o.WriteBranch.Precedes(o.ReadBranch)
}

// areOfOtherModes reports whether two tasks are added to a group by functions of which one call picks just one, as a
// table of subcommands does. Either step may be nil.
func areOfOtherModes(one, other *world.Step) bool {
	if one == nil || other == nil || one.Frame == other.Frame {
		return false
	}
	aboveOne, aboveOther := world.Above(world.Steps{one}, world.IsCall), world.Above(world.Steps{other}, world.IsCall)
	for frame := range aboveOne {
		picks := func(call *world.Step) bool {
			return call.Kind == world.Call && call.Via == world.Direct && !call.Outside() && !call.InLoop() &&
				call.Siblings().Any(func(rival *world.Step) bool { return aboveOther[rival.Callee] && !aboveOne[rival.Callee] })
		}
		if !aboveOther[frame] && frame.Callers.Any(picks) {
			return true
		}
	}
	return false
}

// IsAcross reports whether callers that are out of sight take the two paths.
func (o Overlap) IsAcross() bool { return o.Read.Scope != o.Write.Scope }

// WriterLaunch returns the outermost launch between the branch and the write. It is nil if the launcher itself writes.
func (o Overlap) WriterLaunch() *world.Step {
	return from(o.Write, o.WriteBranch).Of(world.Launch).First()
}

func (o Overlap) readerLaunch() *world.Step {
	return from(o.Read, o.ReadBranch).Of(world.Launch).First()
}

// IsAssignedLater reports whether the launcher sets the variable, or waits for that, only after it has launched the reader.
func (o Overlap) IsAssignedLater() bool {
	if o.IsAcross() || !o.ReadBranch.Precedes(o.WriteBranch) {
		return false
	}
	return o.WriterLaunch() == nil || o.isWriterJoined()
}

func (o Overlap) isWriterJoined() bool {
	launch := o.WriterLaunch()
	return launch != nil && joinOf(launch, func(*world.Step) bool { return true })
}

// isReaderJoined reports whether the launcher waits for the reader's goroutine before it goes on towards the write.
func (o Overlap) isReaderJoined() bool {
	launch := o.readerLaunch()
	return joinOf(launch, func(join *world.Step) bool { return launch != o.ReadBranch || join.Precedes(o.WriteBranch) })
}

// joinOf reports whether a launch's own frame waits for its goroutine, at a step that is in time.
func joinOf(launch *world.Step, inTime func(*world.Step) bool) bool {
	return launch.Frame.Of(world.Await).Any(func(join *world.Step) bool {
		if join.Object == nil || !launch.Precedes(join) || !inTime(join) {
			return false
		}
		return join.Object == launch.Object || launch.Callee.Signals(join.Object)
	})
}

// Reader returns the launch of the reading goroutine or, if the launcher itself reads, the step that leads there.
func (o Overlap) Reader() *world.Step {
	if o.readerLaunch() != nil {
		return o.Read.Goroutine()
	}
	return o.ReadBranch
}

// Edit returns the line to edit: the launch or call before which a wait belongs. Where a function returns with its
// goroutine yet to set the variable, or the reader is a Stop, it is the writer's launch.
func (o Overlap) Edit() *world.Step {
	launch := o.WriterLaunch()
	switch {
	case o.IsAcross() && launch == nil:
		return o.Write.Step
	case o.IsAcross(), o.readerLaunch() == nil && launch != o.WriteBranch, launch != nil && o.IsOnTheWayDown():
		return launch.Origin()
	case o.ReadBranch.Via == world.Request && o.WriteBranch.Ref != o.ReadBranch.Ref && !o.ReadBranch.Outside():
		return o.ReadBranch // one server runs all its routes
	}
	return o.ReadBranch.Origin()
}

// ReadSteps lists the steps from the branch down to the read.
func (o Overlap) ReadSteps() world.Steps { return from(o.Read, o.ReadBranch) }

// WriteSteps lists the steps from the branch down to the write.
func (o Overlap) WriteSteps() world.Steps { return from(o.Write, o.WriteBranch) }

func from(path *world.Path, branch *world.Step) world.Steps {
	steps := path.Steps()
	return steps[slices.Index(steps, branch):]
}

// onDemand reports whether a step runs only when work arrives. Until then "nothing yet" is the truth.
func onDemand(path *world.Path) bool {
	return path.Has(func(s *world.Step) bool { return s.IsOnDemand() || s.Func().Duty != known.NoDuty })
}

const anonymous = "a function in "

// ReaderName names the code that reads.
func (o Overlap) ReaderName() string {
	switch {
	case o.readerLaunch() != nil:
		return goroutineName(o.Read)
	case o.IsAcross():
		return o.Read.Scope.Func.ShortName()
	}
	return o.Read.Step.Func().ShortName()
}

// WriterName names the code that writes.
func (o Overlap) WriterName() string {
	if o.WriterLaunch() != nil {
		return goroutineName(o.Write)
	}
	return o.Write.Step.Func().ShortName()
}

// goroutineName returns the first declared function that a path's goroutine runs.
func goroutineName(path *world.Path) string {
	for _, step := range path.Local() {
		fn := step.Func()
		if !fn.Is(ir.Literal) && fn != path.Goroutine().Func() && !callsBack(step) && !isAccessor(step, path) {
			return fn.ShortName()
		}
	}
	return anonymous + path.Goroutine().Callee.Func.ShortName()
}

// isAccessor reports whether a step is in a mere getter or setter that the goroutine's own function literal calls.
func isAccessor(step *world.Step, path *world.Path) bool {
	caller := path.Up.Step
	if step != path.Step || !caller.Func().Is(ir.Literal) || len(caller.Frame.Steps.Of(world.Call, world.Unseen)) < 2 {
		return false
	}
	return !step.Frame.Steps.Any(world.Is(world.Call, world.Unseen, world.Publish))
}

// callsBack reports whether the step is a helper's call of the function that it was given.
func callsBack(step *world.Step) bool {
	return step.Callee != nil && step.Op().Name == "" && step.Func().Receiver == ""
}

// IsOnTheWayDown reports whether the reader is a function such as Stop or Close.
func (o Overlap) IsOnTheWayDown() bool {
	return o.ReadSteps().Any(func(s *world.Step) bool { return s.Via == world.Interrupt || known.SaysStop(s.Func().ShortName()) })
}
