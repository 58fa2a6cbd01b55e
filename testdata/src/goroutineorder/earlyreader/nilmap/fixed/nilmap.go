// The map is made before the launch.
package fixed

import "sync"

type Ledger struct {
	mu       sync.Mutex
	balances map[string]int
}

func Open(deposits []string) *Ledger {
	l := &Ledger{}
	l.clear()
	go l.book(deposits)
	return l
}

func (l *Ledger) clear() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.balances = map[string]int{}
}

func (l *Ledger) book(deposits []string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, account := range deposits {
		l.balances[account] = 1
	}
}
