// While the fetch is slow, a caller that trusts the announcement is told that nothing is in stock.
package wrong

import "sync"

type Shop struct {
	ready chan struct{}
	mu    sync.Mutex
	stock map[string]int
}

func Open(fetch func() map[string]int) *Shop {
	s := &Shop{ready: make(chan struct{})}
	go func() {
		close(s.ready) // want `ready.*Shop.stock.*InStock.*\(early-ready\)`
		s.restock(fetch())
	}()
	return s
}

func (s *Shop) restock(stock map[string]int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.stock = stock
}

func (s *Shop) InStock(item string) int {
	<-s.ready
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.stock[item]
}
