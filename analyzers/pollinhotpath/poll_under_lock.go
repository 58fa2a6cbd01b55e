package pollinhotpath

import (
	"fmt"

	"github.com/startuplint/startuplint/internal/check"
	"github.com/startuplint/startuplint/internal/known"
	"github.com/startuplint/startuplint/internal/replay"
)

// pollUnderLock reports a poll or a sleep loop that runs while a lock that others need is held.
func pollUnderLock(w *wait) []replay.Finding {
	if w.form != poll && w.form != retry && w.form != pacing {
		return nil
	}
	holder := (&chain{Step: w.Step}).nearest(func(c *chain) bool { return contendedLock(c) != nil })
	if holder == nil {
		return nil
	}
	lock := contendedLock(holder)
	rival := rivalFor(lock)
	finding := w.finding(holder, holder, lock.Note("takes %s", lock.Object.String()))
	finding.Check, finding.Subject = check.PollUnderLock, lock.Object.String()
	finding.Trace = append(finding.Trace, rival.Note("%s needs the lock meanwhile", replay.ShortName(rival.Func())))
	finding.Message = fmt.Sprintf("%s %s%s while it holds %s, which blocks %s too; release the lock before waiting",
		replay.ShortName(holder.Func()), w.verb(), w.through(holder.Step), lock.Object, replay.ShortName(rival.Func()))
	return []replay.Finding{finding}
}

// contendedLock returns a lock that is held throughout the chain and that another function takes, or nil.
func contendedLock(c *chain) *replay.Step {
	return replay.HeldAt(c.Step).Where(func(lock *replay.Step) bool {
		return rivalFor(lock) != nil && !c.below.steps().Any(func(step *replay.Step) bool {
			return step.Frame.Steps.Any(func(s *replay.Step) bool { return s.Precedes(step) && s.Releases(lock.Object) })
		})
	}).First()
}

// rivalFor returns a step that the lock keeps waiting. Shutdown code is expected to wait for work in progress.
func rivalFor(lock *replay.Step) *replay.Step {
	return lock.Object.Steps.Where(func(other *replay.Step) bool {
		return other.Kind == replay.Lock && other.Func().Name != lock.Func().Name && !known.SaysStop(replay.ShortName(other.Func())) &&
			(!known.IsReadLock(lock.Op().Name) || !known.IsReadLock(other.Op().Name))
	}).First()
}
