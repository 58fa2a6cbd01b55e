// A counter's zero is true, so it can be published at any time.
package counter

import (
	"sync"
	"sync/atomic"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"
)

type Sink interface {
	Record(name string, count int64)
}

type Mill struct {
	sink  Sink
	turns atomic.Int64
	mu    sync.Mutex
	sacks int64
}

func Start(sink Sink) {
	m := &Mill{sink: sink}
	go wait.Forever(m.grind, time.Second)
	go wait.Forever(m.account, time.Minute)
}

func (m *Mill) grind() {
	m.turns.Add(1)
	m.mu.Lock()
	defer m.mu.Unlock()
	m.sacks++
}

func (m *Mill) account() {
	m.sink.Record("turns", m.turns.Load())
	m.mu.Lock()
	defer m.mu.Unlock()
	m.sink.Record("sacks", m.sacks)
}
