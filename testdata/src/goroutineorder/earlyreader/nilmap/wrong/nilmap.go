// A goroutine stores into a map that the launcher makes only afterwards.
package wrong

import "sync"

type Ledger struct {
	mu       sync.Mutex
	balances map[string]int
}

func Open(deposits []string) *Ledger {
	l := &Ledger{}
	go l.book(deposits) // want `book.*Ledger.balances.*clear.*\(early-reader\)`
	l.clear()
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
