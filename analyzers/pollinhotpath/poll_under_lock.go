package pollinhotpath

import (
	"fmt"

	"github.com/startuplint/startuplint/internal/check"
	"github.com/startuplint/startuplint/internal/harm"
	"github.com/startuplint/startuplint/internal/polls"
	"github.com/startuplint/startuplint/internal/report"
)

// pollUnderLock reports a poll or a sleep loop that runs while a lock that others need is held.
func pollUnderLock(w *polls.Wait) []report.Finding {
	l, ok := w.Lockout()
	if !ok {
		return nil
	}
	rival := l.Rival.Func().ShortName()
	f := finding(check.PollUnderLock, l.Stall, harm.OfLockout(l), report.At(l.Lock, "takes %s", l.Name()))
	f.Subject, f.Formerly = l.Name(), l.Top.Steps()[:1]
	f.Trace = append(f.Trace, report.At(l.Rival, "%s needs the lock meanwhile", rival))
	blocked := rival + " too"
	if l.Rival == l.Lock {
		blocked = "every other request"
	} else if l.Need == polls.ForCondition {
		blocked = rival + " from ending the wait"
	}
	f.Message = fmt.Sprintf("%s while it holds %s, which blocks %s; release the lock before waiting", waits(l.Use.Step, w), l.Name(), blocked)
	return []report.Finding{f}
}
