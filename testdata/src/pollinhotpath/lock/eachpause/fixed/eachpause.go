// The lock is released around each pause.
package fixed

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
		l.mu.Unlock()
		time.Sleep(time.Second)
		l.mu.Lock()
	}
}
