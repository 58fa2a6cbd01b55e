// The sleep that paces a worker's own loop holds up nobody.
package pacing

import (
	"context"
	"sync"
	"time"
)

type Sweeper struct {
	mu    sync.Mutex
	swept int
}

func (s *Sweeper) Swept() int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.swept
}

func (s *Sweeper) Run(ctx context.Context) {
	for ctx.Err() == nil {
		s.mu.Lock()
		s.swept++
		s.mu.Unlock()
		time.Sleep(time.Second)
	}
}
