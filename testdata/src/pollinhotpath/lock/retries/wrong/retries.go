// Retries of a failed operation count under a lock.
package wrong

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
	o.mu.Lock()
	defer o.mu.Unlock()
	if err := backoff.Retry(deliver, backoff.NewConstantBackOff(time.Second)); err != nil { // want `Send.*Outbox.mu.*Sent.*\(poll-under-lock\)`
		return err
	}
	o.sent++
	return nil
}
