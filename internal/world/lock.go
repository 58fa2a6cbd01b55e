package world

// HeldAt returns the Lock steps whose locks the step's own frame surely holds at it.
func HeldAt(step *Step) Steps {
	if step.Outside() {
		return nil
	}
	var held Steps
	note := func(at, lock *Step) {
		releases := func(s *Step) bool { return s.Releases(lock.Object) && at.Precedes(s) && s.Precedes(step) }
		if lock.Object != nil && step.Func().Dominates(at.Ref, step.Ref) &&
			!step.Frame.Of(Unlock).Any(releases) && !step.Frame.Of(Call).Any(releases) {
			held = append(held, lock)
		}
	}
	for _, lock := range step.Frame.Of(Lock) {
		note(lock, lock)
	}
	for _, call := range step.Frame.Of(Call) {
		// A helper that only locks leaves the lock to its caller.
		if lock := call.Unwrapped(); lock.Kind == Lock {
			note(call, lock)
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
