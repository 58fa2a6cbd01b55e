// A lock that no other function takes, and a Cond that releases its lock, hold up nobody else.
package privatelock

import (
	"sync"
	"time"
)

type Press struct {
	printing sync.Mutex
	mu       sync.Mutex
	inked    *sync.Cond
	ink      int
}

func (p *Press) Print(page string, dry func(string) bool) {
	p.printing.Lock()
	defer p.printing.Unlock()
	for !dry(page) {
		time.Sleep(time.Second)
	}
}

func (p *Press) Refill() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.ink = 100
	p.inked.Broadcast()
}

func (p *Press) Ink() int {
	p.mu.Lock()
	defer p.mu.Unlock()
	for p.ink == 0 {
		p.inked.Wait()
	}
	return p.ink
}
