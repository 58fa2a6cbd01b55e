// The announcement follows the fetch.
package fixed

import "sync"

type Shop struct {
	ready chan struct{}
	mu    sync.Mutex
	stock map[string]int
}

func Open(fetch func() map[string]int) *Shop {
	s := &Shop{ready: make(chan struct{})}
	go func() {
		s.restock(fetch())
		close(s.ready)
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
