package polls

import (
	"slices"

	"github.com/startuplint/startuplint/internal/flow"
	"github.com/startuplint/startuplint/internal/ir"
	"github.com/startuplint/startuplint/internal/known"
	"github.com/startuplint/startuplint/internal/world"
)

// A Lockout is a wait under a lock that others need. Top is in the function that holds it.
type Lockout struct {
	Stall
	// Lock takes the lock. Rival needs it meanwhile, and is Lock itself where requests run side by side.
	Lock, Rival *world.Step
	Need        Need
}

// A Need tells why a lock is wanted. The more pressing one is the greater.
type Need uint8

// The needs.
const (
	// ForTurn marks a lock that makes slow operations take turns, or that shutdown takes to wait for them.
	ForTurn Need = iota
	// ForState marks quick code that only touches what the lock guards.
	ForState
	// ForRequest marks such code in a request handler.
	ForRequest
	// ForCondition marks the code that would end the wait.
	ForCondition
)

// These bound the functions between a lock and a wait. Farther down, it is part of how a client makes any request.
const (
	maxPollDistance  = 5
	maxRetryDistance = 2
)

// Lockout returns the nearest caller that holds, throughout the wait, a lock that others need.
func (w *Wait) Lockout() (l Lockout, found bool) {
	if !w.Is(Poll, Retry, Pacing) || known.IsBriefRetry(w.Op().Name) {
		return l, false
	}
	limit := maxPollDistance
	if w.Form == Retry {
		limit = maxRetryDistance
	}
	w.stack().Climb(func(holder *flow.Stack) bool {
		if found || holder.Steps().Distance() > limit {
			return false
		}
		l = w.lockoutAt(holder)
		found = l.Need != ForTurn
		return !found
	})
	if found && l.Top.Func().Package != w.graph.Package.Path && l.Top.IsStatic() {
		return l, false // the holder's own package sees all of it
	}
	return l, found
}

// HoldsLock reports whether the wait's own function holds a lock that others need.
func (w *Wait) HoldsLock() bool { return w.lockoutAt(w.stack()).Need != ForTurn }

// Name spells the lock.
func (l Lockout) Name() string { return l.Lock.Func().NameOf(l.Lock.Op().Args[0]) }

// lockoutAt returns the most pressing need for a lock that the top of the stack holds.
func (w *Wait) lockoutAt(holder *flow.Stack) (worst Lockout) {
	for _, lock := range world.HeldAt(holder.Step) {
		if releases(holder.Below, lock.Object) {
			continue
		}
		for _, rival := range lock.Object.Steps.Of(world.Lock) {
			if need := w.needOf(rival, lock); need > worst.Need {
				worst = Lockout{Stall{Wait: w, Top: holder, Use: chooser(holder)}, lock, rival, need}
			}
		}
	}
	return worst
}

// chooser returns the part of a stack that decides what runs under the lock. A function that locks around whatever it is
// given does not.
func chooser(holder *flow.Stack) *flow.Stack {
	callsArgument := holder.Below != nil && holder.Via == world.Direct && holder.Op().Name == ""
	if callsArgument && holder.Func().Ops[holder.Op().Args[0]].Kind == ir.Param {
		return holder.Below
	}
	return holder
}

// releases reports whether a function of the stack lets go of the lock before it goes on.
func releases(stack *flow.Stack, lock *world.Object) bool {
	return stack.Steps().Any(func(step *world.Step) bool {
		return step.Frame.Steps.Any(func(s *world.Step) bool { return s.Precedes(step) && s.Releases(lock) })
	})
}

func (w *Wait) needOf(rival, lock *world.Step) Need {
	if known.IsReadLock(lock.Op().Name) && known.IsReadLock(rival.Op().Name) {
		return ForTurn
	}
	if rival == lock && w.Form == Poll && isInRequest(lock) {
		return ForState // requests run side by side, though they are meant to take turns
	}
	if rival.Func().Name == lock.Func().Name || known.SaysStop(rival.Func().ShortName()) {
		return ForTurn
	}
	guarded := rival.Frame.Steps.Where(func(s *world.Step) bool { return slices.Contains(world.HeldAt(s), rival) })
	isQuick := !guarded.Any(func(s *world.Step) bool { return s.Reaches(isSlow) })
	switch duty := rival.Func().Duty; {
	case w.Form == Poll && w.needsToSet(guarded):
		return ForCondition
	case isQuick && isInRequest(rival):
		return ForRequest
	case isQuick, duty == known.ServesRequests, duty == known.HandlesEvents:
		return ForState
	}
	return ForTurn
}

// needsToSet reports whether the steps hold all that could end the wait.
func (w *Wait) needsToSet(guarded world.Steps) bool {
	c := w.Condition()
	if len(c.Setters) == 0 || c.asksOutside {
		return false
	}
	isGuarded := func(setter *world.Step) bool { return len(world.HeldAt(setter)) > 0 && setter.Frame != w.Frame }
	return guarded.Any(func(s *world.Step) bool { return slices.Contains(c.Setters, s) }) && len(c.Setters.Where(isGuarded)) == len(c.Setters)
}

func isSlow(s *world.Step) bool {
	isFallible := s.Kind == world.Unseen && s.Op().Has(ir.Fallible)
	return isFallible || s.IsWait() || world.Is(world.Publish, world.Sleep, world.Launch)(s)
}

func isInRequest(step *world.Step) bool {
	return (&flow.Stack{Step: step}).Nearest(func(s *flow.Stack) bool { return servesRequests(s.Frame) }) != nil
}
