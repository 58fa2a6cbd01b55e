package goroutineorder

import (
	"slices"

	"github.com/startuplint/startuplint/internal/flow"
	"github.com/startuplint/startuplint/internal/ir"
	"github.com/startuplint/startuplint/internal/order"
	"github.com/startuplint/startuplint/internal/report"
	"github.com/startuplint/startuplint/internal/world"
)

// A race is a read that nothing orders after the first write, which is on another goroutine of the same scope.
type race struct {
	*state
	read, write *world.Path
	// readBranch and writeBranch are the steps of one frame at which the two paths part.
	readBranch, writeBranch *world.Step
}

func (s *state) races() []*race {
	if !s.reads.Any(s.graph.IsConcurrent) && !s.writes.Any(s.graph.IsConcurrent) ||
		s.Class == ir.Number && s.isCounter() || !s.setters().Any(s.graph.IsUnasked) {
		return nil
	}
	rivals := s.rivals()
	if len(rivals.first) == 0 {
		return nil
	}
	var races []*race
	for _, read := range order.Uncovered(s.graph.After(s.writes).Paths(s.reads)) {
		if r := s.raceOf(read, rivals); r != nil {
			races = append(races, r)
		}
	}
	return races
}

// rivals are the writes that a read can lose against.
type rivals struct {
	// first holds each scope's nearest writes that run unasked.
	first map[*world.Frame][]*world.Path
	// writers holds the goroutines that write at all.
	writers map[*world.Step]bool
}

// maxRivals bounds the writes that each read is paired with.
const maxRivals = 4

func (s *state) rivals() rivals {
	r := rivals{first: map[*world.Frame][]*world.Path{}, writers: map[*world.Step]bool{}}
	for _, write := range s.firstWrites() {
		r.writers[write.Goroutine()] = true
		if !onDemand(write) {
			r.first[write.Scope] = append(r.first[write.Scope], write)
		}
	}
	for scope, writes := range r.first {
		slices.SortStableFunc(writes, func(a, b *world.Path) int { return a.Steps().Distance() - b.Steps().Distance() })
		r.first[scope] = writes[:min(len(writes), maxRivals)]
	}
	return r
}

// raceOf pairs a read with the write that is meant to come first.
func (s *state) raceOf(read *world.Path, rivals rivals) *race {
	if read.Launch != nil && rivals.writers[read.Goroutine()] {
		// The reader sets the variable too, so it knows that it may find it unset.
		return nil
	}
	for _, write := range rivals.first[read.Scope] {
		readBranch, writeBranch, ok := world.Fork(read, write)
		if r := (&race{state: s, read: read, write: write, readBranch: readBranch, writeBranch: writeBranch}); ok && r.concurrent() {
			return r
		}
	}
	return nil
}

// isOrdered reports whether something other than a plain call keeps the read from coming first. It is the costly
// question, so it is asked only of a race that a check would report.
func (r *race) isOrdered() bool {
	return r.madeByWriter() || r.setByMaker() || r.setElsewhere(r.read.Scope, r.write) || r.lockedOut() || r.awaitsIt(r.read.Step) ||
		r.read.Has(r.written().Covers) || r.read.Has(r.defersBehindGuard) || r.read.Has(r.isAddedLater) || r.waitsForReadiness()
}

// defersBehindGuard reports whether a step is deferred in a function that skips something while the variable is unset.
// A summary does not keep the branch that a defer statement is on.
func (r *race) defersBehindGuard(step *world.Step) bool {
	return step.Op().Has(ir.Deferred) && step.Frame.Steps.Any(r.written().Covers)
}

// isAddedLater reports whether a step runs an event handler that is added only after the write.
func (r *race) isAddedLater(step *world.Step) bool {
	return step.Via == world.Event && step.Handler != nil && r.written().MayCover(step.Handler.Added)
}

// waitsForReadiness reports whether, with the writer under way, the reader's path waits until a function of the
// program's own says that all is synced. What that stands for is not known.
func (r *race) waitsForReadiness() bool {
	return from(r.read, r.readBranch).Any(func(step *world.Step) bool {
		return step.Frame.Of(world.WaitSync).Any(func(wait *world.Step) bool {
			return wait.Precedes(step) && (step != r.readBranch || r.writeBranch.Precedes(wait)) &&
				wait.Siblings().Of(world.Call).Any(func(condition *world.Step) bool { return condition.Reaches(world.Is(world.Read, world.Unseen)) })
		})
	})
}

// awaitsIt reports whether a read is the test of a loop that waits for the variable.
func (s *state) awaitsIt(read *world.Step) bool {
	return read.Frame.Steps.Any(func(test *world.Step) bool {
		if test.Kind != world.Read || test.Object != read.Object || test != read && !test.Precedes(read) {
			return false
		}
		c := flow.ConsequenceOf(test, flow.Answer{Truth: s.first})
		return c.Outcome != nil && flow.AwaitsChange(test, c.Outcome)
	})
}

// concurrent reports whether the read and the write can be under way at once.
func (r *race) concurrent() bool {
	readerLaunched, writerLaunched := launchBelow(r.read, r.readBranch) != nil, r.writerLaunched()
	readFirst, writeFirst := r.readBranch.Precedes(r.writeBranch), r.writeBranch.Precedes(r.readBranch)
	together := r.readBranch.Ref == r.writeBranch.Ref && readerLaunched && writerLaunched
	return readerLaunched && readFirst && !r.readerJoined() || writerLaunched && writeFirst || together
}

// readerJoined reports whether the launcher waits for the reader's goroutine before it goes on towards the write.
func (r *race) readerJoined() bool {
	launch := launchBelow(r.read, r.readBranch)
	return launch.Frame.Of(world.Await).Any(func(join *world.Step) bool {
		return launch.Precedes(join) && (launch != r.readBranch || join.Precedes(r.writeBranch)) && join.Object != nil &&
			(join.Object == launch.Object || launch.Callee.Reaches(func(s *world.Step) bool { return s.Kind == world.Signal && s.Object == join.Object }))
	})
}

// madeByWriter reports whether the struct is allocated on the writer's side, so that the reader gets it only when the
// writer hands it over.
func (r *race) madeByWriter() bool {
	owner := r.Outermost()
	if owner.Made == nil || r.writeBranch.Callee == nil {
		return false
	}
	return world.Above(world.Steps{owner.Made}, world.InScope)[r.writeBranch.Callee]
}

// setByMaker reports whether the function that allocates the struct sets the variable too, and has returned by the read.
func (r *race) setByMaker() bool {
	made := r.Outermost().Made
	return made != nil && r.setters().Any(func(write *world.Step) bool { return write.Frame == made.Frame }) &&
		!r.read.Has(func(s *world.Step) bool { return s.Func() == made.Func() })
}

// launchBelow returns the outermost launch of a path at or below a branch, or nil.
func launchBelow(path *world.Path, branch *world.Step) *world.Step {
	return from(path, branch).Of(world.Launch).First()
}

// writerLaunched reports whether the write is on a goroutine of its own, not one of the launcher's steps.
func (r *race) writerLaunched() bool { return launchBelow(r.write, r.writeBranch) != nil }

// lockedOut reports whether the launcher holds, from the launch on, a lock that the reader needs.
func (r *race) lockedOut() bool {
	if r.writerLaunched() {
		return false
	}
	for at := r.read.Launch; at != nil; at = at.Up {
		for _, lock := range world.HeldAt(at.Step) {
			if r.read.Goroutine().Callee.Reaches(func(s *world.Step) bool { return s.Kind == world.Lock && s.Object == lock.Object }) {
				return true
			}
		}
	}
	return false
}

// reader returns the launch of the reading goroutine or, if the launcher itself reads, the step that leads there.
func (r *race) reader() *world.Step {
	if launchBelow(r.read, r.readBranch) != nil {
		return r.read.Goroutine()
	}
	return r.readBranch
}

func (r *race) readerName() string {
	if launch := r.reader(); launch.Kind == world.Launch {
		return goroutineName(r.read)
	}
	return r.read.Step.Func().ShortName()
}

func (r *race) writerName() string {
	if r.writerLaunched() {
		return goroutineName(r.write)
	}
	return r.write.Step.Func().ShortName()
}

const anonymous = "a function in "

// goroutineName returns the first declared function that a path's goroutine runs.
func goroutineName(path *world.Path) string {
	for _, step := range path.Local() {
		if fn := step.Func(); !fn.Is(ir.Literal) && fn != path.Goroutine().Func() && !callsBack(step) && !isAccessor(step, path) {
			return fn.ShortName()
		}
	}
	return anonymous + path.Goroutine().Callee.Func.ShortName()
}

// isAccessor reports whether a step is in a mere getter or setter that the goroutine's own function literal calls.
func isAccessor(step *world.Step, path *world.Path) bool {
	return step == path.Step && path.Up.Step.Func().Is(ir.Literal) && len(path.Up.Step.Frame.Steps.Of(world.Call, world.Unseen)) > 1 &&
		!step.Frame.Steps.Any(world.Is(world.Call, world.Unseen, world.Publish))
}

// callsBack reports whether the step is a helper's call of the function that it was given.
func callsBack(step *world.Step) bool {
	return step.Callee != nil && step.Op().Name == "" && step.Func().Receiver == ""
}

// waitsForUnknown reports whether the reader first waits for something whose source cannot be seen to be early.
func (r *race) waitsForUnknown() bool {
	return comesFirst(r.read, r.readBranch, r.writeBranch, (*world.Step).IsWait)
}

// comesFirst reports whether a step that satisfies the test can run on the way down a path from its branch, and after
// another branch of the same frame.
func comesFirst(path *world.Path, branch, since *world.Step, test func(*world.Step) bool) bool {
	return from(path, branch).Any(func(step *world.Step) bool {
		return step.Frame.Steps.Any(func(earlier *world.Step) bool {
			return earlier.Precedes(step) && (step != branch || since.Precedes(earlier)) && earlier.Reaches(test)
		})
	})
}

// finding starts a finding whose trace shows both launches.
func (r *race) finding(use report.Note) report.Finding {
	name := r.String()
	at := world.Steps{r.reader().Origin(), r.readBranch.Origin()}
	if slices.ContainsFunc(at[0].Func().Ops, isFunctionParameter) && at[0].Frame != at[1].Frame {
		// A helper that launches what it is given is shared by all its callers.
		at = at[1:]
	}
	return report.Finding{
		At: append(at, r.read.Upward()...), Cause: at[0], Subject: name,
		Trace: slices.Concat(
			report.Route(from(r.write, r.writeBranch)), []report.Note{report.At(r.write.Step, "first sets %s", name)},
			report.Route(from(r.read, r.readBranch)), []report.Note{report.At(r.read.Step, "reads %s, which may still be unset", name), use},
		),
	}
}

func isFunctionParameter(op ir.Op) bool {
	return op.Kind == ir.Param && op.Class == ir.Function
}

// from lists a path's steps from a branch down.
func from(path *world.Path, branch *world.Step) world.Steps {
	steps := path.Steps()
	return steps[slices.Index(steps, branch):]
}
