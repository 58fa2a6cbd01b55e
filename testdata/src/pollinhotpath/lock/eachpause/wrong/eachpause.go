// The loop keeps the lock that the code which would end it needs.
package wrong

import (
	"sync"
	"time"
)

type Lift struct {
	mu     sync.Mutex
	riders int
}

func (l *Lift) Alight() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.riders--
}

func (l *Lift) Park() {
	l.mu.Lock()
	defer l.mu.Unlock()
	for l.riders > 0 {
		time.Sleep(time.Second) // want `Park.*Lift.mu.*Alight.*\(poll-under-lock\)`
	}
}
