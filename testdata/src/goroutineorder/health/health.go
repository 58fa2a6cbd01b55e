// Package health holds state that reads as a failure until the first probe. It launches nothing, so it is silent.
package health

import (
	"sync"
	"time"
)

type Sink interface{ Publish(healthy bool) }

type Monitor struct {
	sink    Sink
	mu      sync.Mutex
	checked time.Time
}

func NewMonitor(sink Sink) *Monitor { return &Monitor{sink: sink} }

func (m *Monitor) Probe() {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.checked = time.Now()
}

func (m *Monitor) Report() {
	m.mu.Lock()
	healthy := time.Since(m.checked) < time.Minute
	m.mu.Unlock()
	m.sink.Publish(healthy)
}
