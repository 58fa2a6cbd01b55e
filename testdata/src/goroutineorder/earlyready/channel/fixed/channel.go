// The channel is closed last.
package fixed

import "sync"

type Menu struct {
	ready  chan struct{}
	mu     sync.Mutex
	prices map[string]int
}

func NewMenu(fetch func() map[string]int) *Menu {
	m := &Menu{ready: make(chan struct{})}
	go m.fill(fetch)
	return m
}

func (m *Menu) fill(fetch func() map[string]int) {
	prices := fetch()
	m.mu.Lock()
	defer m.mu.Unlock()
	m.prices = prices
	close(m.ready)
}

func (m *Menu) Price(dish string) int {
	<-m.ready
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.prices[dish]
}
