package world

import (
	"slices"
)

// A hold is a lock that a frame takes, with the steps of that frame which take and release it.
type hold struct {
	lock, taken *Step
	released    Steps
}

func (f *Frame) holds() []hold {
	if f.locking != nil {
		return *f.locking
	}
	var holds []hold
	// A helper that only locks leaves the lock to its caller.
	for _, taken := range slices.Concat(f.Of(Lock), f.Of(Call)) {
		if lock := taken.Unwrapped(); lock.Kind == Lock && lock.Object != nil {
			releases := func(s *Step) bool { return s.Releases(lock.Object) && taken.Precedes(s) }
			holds = append(holds, hold{lock, taken, slices.Concat(f.Of(Unlock), f.Of(Call)).Where(releases)})
		}
	}
	f.locking = &holds
	return holds
}

// HeldAt returns the Lock steps whose locks the step's own frame surely holds at it.
func HeldAt(step *Step) (held Steps) {
	if step.Outside() {
		return nil
	}
	for _, h := range step.Frame.holds() {
		if step.Func().Dominates(h.taken.Ref, step.Ref) && !h.released.Any(func(s *Step) bool { return s.Precedes(step) }) {
			held = append(held, h.lock)
		}
	}
	return held
}

// Releases reports whether the step unlocks the lock, itself or through a callee that does not take it.
func (s *Step) Releases(lock *Object) bool {
	if s = s.Unwrapped(); s.Kind == Call {
		return s.Callee.Of(Unlock).Any(func(unlock *Step) bool {
			return unlock.Object == lock && !s.Callee.Of(Lock).Any(func(l *Step) bool { return l.Object == lock && l.Precedes(unlock) })
		})
	}
	return s.Kind == Unlock && (s.Object == lock || s.Object == nil)
}
