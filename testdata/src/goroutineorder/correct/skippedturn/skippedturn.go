// A repeating reporter skips its turn while the time is zero.
package skippedturn

import (
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"

	"goroutineorder/health"
)

type Beacon struct {
	sink health.Sink
	mu   sync.Mutex
	seen time.Time
}

func Start(sink health.Sink) {
	b := &Beacon{sink: sink}
	go wait.Forever(b.look, time.Second)
	go wait.Forever(b.flash, time.Second)
}

func (b *Beacon) look() {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.seen = time.Now()
}

func (b *Beacon) flash() {
	b.mu.Lock()
	seen := b.seen
	b.mu.Unlock()
	if seen.IsZero() {
		return
	}
	b.sink.Publish(time.Since(seen) < time.Minute)
}
