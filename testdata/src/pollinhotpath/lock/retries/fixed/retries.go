// Outside the lock they do not.
package fixed

import (
	"sync"
	"time"

	"github.com/cenkalti/backoff/v4"
)

type Outbox struct {
	mu   sync.Mutex
	sent int
}

func (o *Outbox) Sent() int {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.sent
}

func (o *Outbox) Send(deliver func() error) error {
	if err := backoff.Retry(deliver, backoff.NewConstantBackOff(time.Second)); err != nil {
		return err
	}
	o.mu.Lock()
	defer o.mu.Unlock()
	o.sent++
	return nil
}
