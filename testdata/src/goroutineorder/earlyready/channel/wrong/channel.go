// A channel is closed before the first write of the state that is read behind it.
package wrong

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
	close(m.ready) // want `ready.*Menu.prices.*Price.*\(early-ready\)`
	prices := fetch()
	m.mu.Lock()
	defer m.mu.Unlock()
	m.prices = prices
}

func (m *Menu) Price(dish string) int {
	<-m.ready
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.prices[dish]
}
