package pollinhotpath

import (
	"fmt"

	"github.com/startuplint/startuplint/internal/check"
	"github.com/startuplint/startuplint/internal/ir"
	"github.com/startuplint/startuplint/internal/known"
	"github.com/startuplint/startuplint/internal/order"
	"github.com/startuplint/startuplint/internal/report"
	"github.com/startuplint/startuplint/internal/world"
)

// These bound the functions between a lock and a wait. Farther down, it is part of how a client makes any request.
const (
	maxPollDistance  = 5
	maxRetryDistance = 2
)

// pollUnderLock reports a poll or a sleep loop that runs while a lock that others need is held.
func pollUnderLock(w *wait) []report.Finding {
	if w.form != poll && w.form != retry && w.form != pacing || known.IsBriefRetry(w.Op().Name) {
		return nil
	}
	holder := w.own().nearest(func(c *chain) bool { return contendedLock(c) != nil })
	if holder == nil || holder.steps().Distance() > maxPollDistance || w.form == retry && holder.steps().Distance() > maxRetryDistance {
		return nil
	}
	if holder.Func().Package != w.graph.Package.Path && holder.isStatic() {
		return nil // the holder's own package sees all of it
	}
	lock := contendedLock(holder)
	rival, name := rivalFor(w.graph, lock), lock.Func().NameOf(lock.Op().Args[0])
	if rival == lock && w.form != poll {
		return nil // a lock that makes operations take turns covers their retries too
	}
	finding := w.finding(holder, holder, report.At(lock, "takes %s", name))
	finding.Check, finding.Subject = check.PollUnderLock, name
	finding.Trace = append(finding.Trace, report.At(rival, "%s needs the lock meanwhile", rival.Func().ShortName()))
	blocked := rival.Func().ShortName() + " too"
	if rival == lock {
		blocked = "every other request"
	}
	finding.Message = fmt.Sprintf("%s %s%s while it holds %s, which blocks %s; release the lock before waiting",
		holder.Func().ShortName(), w.verb(), w.through(holder.Step), name, blocked)
	return []report.Finding{finding}
}

// contendedLock returns a lock that is held throughout the chain and that another function takes, or nil.
func contendedLock(c *chain) *world.Step {
	return world.HeldAt(c.Step).Where(func(lock *world.Step) bool {
		return rivalFor(c.graph, lock) != nil && !c.below.steps().Any(func(step *world.Step) bool {
			return step.Frame.Steps.Any(func(s *world.Step) bool { return s.Precedes(step) && s.Releases(lock.Object) })
		})
	}).First()
}

// rivalFor returns a step that the lock keeps waiting and that should be quick. A lock that only slow operations take is
// there to make them take turns, and shutdown code is expected to wait for work in progress.
func rivalFor(graph *order.Graph, lock *world.Step) *world.Step {
	for _, other := range lock.Object.Steps.Of(world.Lock) {
		if other.Func().Name != lock.Func().Name && !known.SaysStop(other.Func().ShortName()) &&
			(!known.IsReadLock(lock.Op().Name) || !known.IsReadLock(other.Op().Name)) && isQuick(other) {
			return other
		}
	}
	servesRequests := func(c *chain) bool { return c.Func().Duty == known.ServesRequests }
	if !known.IsReadLock(lock.Op().Name) && (&chain{Step: lock, graph: graph}).nearest(servesRequests) != nil {
		return lock // requests run side by side
	}
	return nil
}

// isQuick reports whether a lock is taken by a handler, or only to touch state.
func isQuick(lock *world.Step) bool {
	if duty := lock.Func().Duty; duty == known.ServesRequests || duty == known.HandlesEvents {
		return true
	}
	slow := func(s *world.Step) bool {
		return s.Kind == world.Unseen && s.Op().Has(ir.Fallible) || s.IsWait() || world.Is(world.Publish, world.Sleep, world.Launch)(s)
	}
	return !lock.Frame.Steps.Any(func(s *world.Step) bool {
		return s.Reaches(slow) && world.HeldAt(s).Any(func(held *world.Step) bool { return held == lock })
	})
}
