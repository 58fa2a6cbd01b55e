package states

import (
	"slices"

	"github.com/startuplint/startuplint/internal/flow"
	"github.com/startuplint/startuplint/internal/ir"
	"github.com/startuplint/startuplint/internal/known"
	"github.com/startuplint/startuplint/internal/world"
)

// mayFollow reports whether unseen code is likely to call one scope once it has begun another.
func mayFollow(starter, reader *world.Frame) bool {
	switch {
	case starter.Func.Name == "init":
		return isPublicEntry(reader) || reader.Func.Name == "main"
	case starter.IsStartHook():
		// A framework runs the hooks of its services while its server is up.
		return reader.Func.Duty == known.ServesRequests && reader.Func.Receiver == starter.Func.Receiver
	case !isPublicEntry(starter) || !isPublicEntry(reader) || reader.Func.Receiver == "" || reader.Func == starter.Func:
		return false
	}
	// The reader's receiver must be one on which the starter is called, or that it has returned.
	isMadeBefore := reader.Constructor == starter || reader.Constructor == starter.Constructor
	return isMadeBefore && (starter.Func.Receiver == "" || known.SaysLaunch(starter.Func.ShortName()))
}

// isLifeCycle reports whether the package's callers may call the reader as soon as they have started the writer.
func (r *Race) isLifeCycle() bool {
	starter, reader := r.Write.Scope, r.Read.Scope
	stops := known.SaysStop(reader.Func.ShortName())
	switch {
	case !mayFollow(starter, reader):
		return false
	case starter.Func.Name == "init":
		return r.WriterLaunch() != nil && !r.isWriterJoined() && !r.IsRefreshed()
	case starter.IsStartHook():
		return r.Write.Launch == nil && r.IsNillable() && !r.IsCollection()
	case r.isWriterJoined() || r.Read.Launch != nil:
		return false
	case r.IsRefreshed() && (r.WriterLaunch() == nil || stops || !r.isPointerLike() && reader.Func.Duty != known.ServesRequests):
		return false
	case r.WriterLaunch() == nil:
		// Only another goroutine can stop a function that runs for good.
		return stops && r.isHandle() && starter.Func.Receiver == reader.Func.Receiver && !ends(starter.Steps[0].Callee)
	}
	relies := len(reader.Func.Results) > 0 || r.IsNillable() || reader.Func.Duty == known.ServesRequests
	// A function that the started goroutine calls is one of its own, which happens to be exported.
	return stops || relies && !r.WriterLaunch().Callee.Runs(reader.Func) && !r.offersSignal()
}

// isPointerLike reports whether the variable is nil at first, and not a collection that can be read as an empty one.
func (r *Race) isPointerLike() bool {
	return r.First == ir.IsZero && r.IsNillable() && !r.IsCollection()
}

// IsReaderLeftOver reports whether the package starts the writer itself and never calls the reader, so that nothing
// suggests that anyone does.
func (r *Race) IsReaderLeftOver() bool {
	isCalled := func(fn *ir.Func) bool {
		inSight := func(call *world.Step) bool { return call.Kind == world.Call && !call.Outside() }
		return slices.ContainsFunc(r.Graph.FramesOf(fn), func(frame *world.Frame) bool { return frame.Callers.Any(inSight) })
	}
	reader := r.Read.Scope.Func
	if reader.Receiver == "" {
		return false
	}
	starts := func(s *world.Step) bool { return s.Func().Receiver == reader.Receiver }
	steps := r.Write.Steps()
	i := slices.IndexFunc(steps, starts)
	return i >= 0 && isCalled(steps[i].Func()) && !isCalled(reader)
}

func isPublicEntry(scope *world.Frame) bool { return scope.IsPublic() && len(scope.Callers) == 0 }

// offersSignal reports whether the writer goes on to tell someone that it has come this far.
func (r *Race) offersSignal() bool {
	tells := func(s *world.Step) bool {
		isCallback := s.Kind == world.Unseen && s.Op().Name == "" && !s.InLoop()
		return isCallback || s.Kind == world.Signal && !s.Op().Has(ir.Deferred) || s.Kind == world.Write && raisesFlag(s)
	}
	return r.Write.Local().Any(func(at *world.Step) bool {
		return at.Frame.Steps.Any(func(later *world.Step) bool { return at.Precedes(later) && later.Reaches(tells) })
	})
}

// ends reports whether a function is a step that finishes, not a loop or a server that is the program's real work.
func ends(frame *world.Frame) bool {
	return !frame.Func.Is(ir.NeverReturns) && !frame.Reaches(func(s *world.Step) bool {
		if s.Kind == world.Await || s.Kind == world.Sleep {
			return s.InLoop() || s.IsShutdown()
		}
		return s.Kind == world.Serve || s.Kind == world.Dequeue || s.Via == world.Repeated || s.IsArrival()
	})
}

// isHandle reports whether the variable is one through which a Stop ends what runs.
func (s *State) isHandle() bool { return s.IsNillable() || s.Reads.Any(world.Is(world.Write)) }

// applyStops finds a flag that a loop raises for itself and runs on, and that a Stop lowers without looking.
func (s *State) applyStops() {
	isStop := func(write *world.Step) bool {
		looks := write.Frame.Of(world.Read).Any(func(read *world.Step) bool { return read.Object == s.Object })
		return write.Stored() == ir.IsZero && known.SaysStop(write.Func().ShortName()) && !looks && !known.IsExchange(write.Op().Name)
	}
	raisesAtOnce := func(write *world.Step) bool {
		return raisesFlag(write) && write.Stored() == ir.NonZero && len(write.Func().Conditions(write.Ref)) == 0
	}
	if s.First == ir.IsZero && s.Writes.Any(isStop) && s.Writes.Any(raisesAtOnce) && s.Reads.Any(endsLoop) {
		s.Reads = append(s.Reads, s.Writes.Where(isStop)...)
		s.Writes = slices.DeleteFunc(s.Writes, isStop)
	}
}

// endsLoop reports whether a loop ends once a flag is down.
func endsLoop(read *world.Step) (ends bool) {
	flow.Follow(read, flow.Answer{Truth: ir.IsZero}, func(c *flow.Consequence) bool {
		if c.Outcome != nil && c.Step.InLoop() {
			loop, ok := c.Step.Func().LoopAround(c.Step.Ref)
			ends = ends || ok && slices.ContainsFunc(loop.Exits(), c.Outcome.Depends)
		}
		return !ends && c.Cause == nil
	})
	return ends
}

// IsStopRemembered reports whether the reader leaves word that the writer looks at, and so can stop by itself.
func (r *Race) IsStopRemembered() bool {
	heeds := func(word *world.Step) bool {
		return word.Object != nil && word.Object != r.Object && r.Write.Local().Any(func(at *world.Step) bool {
			return at.Frame.Reaches(func(s *world.Step) bool {
				return s.Object == word.Object && (s.Kind == world.Read || s.Kind == world.Await)
			})
		})
	}
	outcome := flow.ConsequenceOf(r.Read.Step, flow.Answer{Truth: r.First}).Outcome
	return r.Read.Local().Any(func(at *world.Step) bool {
		return at.Frame.Steps.Of(world.Write, world.Signal).Any(func(word *world.Step) bool {
			isSkipped := at == r.Read.Step && outcome != nil && outcome.Skips(word.Ref)
			return known.SaysStop(at.Func().ShortName()) && !isSkipped && heeds(word)
		})
	})
}
