package harm

import (
	"time"

	"github.com/startuplint/startuplint/internal/polls"
	"github.com/startuplint/startuplint/internal/world"
)

// A wait does damage from these lengths on. One that every call pays adds up, so it takes less.
const (
	longForEachCall = time.Second
	longForOneItem  = 5 * time.Second
	longUnderLock   = 10 * time.Second
)

// OfGetter tells what it costs that each call of a getter waits anew. What is outside the program may well come and go,
// and then no wait at start-up could take the place of this one.
func OfGetter(g polls.Getter) Harm {
	who := "each caller"
	if g.Serves {
		who = "each request"
	}
	// Of a condition that is out of sight, only the choice of a helper for polls says that it is meant to come true.
	course := g.Condition().Course
	comesOnce := course == polls.Latched || course == polls.Opaque && g.Kind != world.Sleep
	return holdUp(g.Wait, who, comesOnce && (g.Worst == 0 || g.Worst >= longForEachCall))
}

// OfHandler tells what a wait in an informer's event handler costs. A condition that the event has no part in, and
// that does not come and go, is normally true already.
func OfHandler(s polls.Stall) Harm { return holdUp(s.Wait, "every later event", isCostly(s)) }

// OfWorker tells what a wait in a reconciler or queue worker costs.
func OfWorker(s polls.Stall) Harm { return holdUp(s.Wait, "the other items", isCostly(s)) }

func isCostly(s polls.Stall) bool {
	switch s.Form {
	case polls.Sleep:
		return s.IsCertain() && s.CanTake(longForEachCall)
	case polls.Pacing:
		return false
	}
	canBeFalse := s.IsForItem() || s.Condition().Course == polls.Changing
	return canBeFalse && s.CanTake(longForOneItem)
}

// OfLockout tells what a wait under a lock costs those who need the lock.
func OfLockout(l polls.Lockout) Harm {
	who := l.Rival.Func().ShortName()
	if l.Rival == l.Lock {
		who = "every other request"
	}
	if l.Need == polls.ForCondition {
		return Harm{Level: Lasts, Does: "lock out " + who + ", which would end the wait", At: l.Rival}
	}
	ends := holdUp(l.Wait, who, l.Need == polls.ForRequest && l.Form == polls.Poll && l.CanTake(longUnderLock))
	ends.At = l.Rival
	return ends
}

func holdUp(w *polls.Wait, who string, damages bool) Harm {
	ends := Harm{Level: Heals, Does: "hold up " + who, At: w.Step}
	if damages {
		ends.Level = Lasts
	}
	switch {
	case w.Worst > 0:
		ends.Does += " for " + w.Worst.String()
	case w.Limit != polls.Timed:
		ends.Does += " without a limit"
	}
	return ends
}
