// A back-off library whose operation only tests a condition is a poll.
package wrong

import (
	"errors"
	"time"

	"github.com/cenkalti/backoff/v4"
)

type Kiln struct{ fired func(batch string) bool }

const batch = "first"

func (k *Kiln) Plate() (string, error) {
	return batch, backoff.Retry(func() error { // want `Plate.*\(poll-in-getter\)`
		if !k.fired(batch) {
			return errors.New("still firing")
		}
		return nil
	}, backoff.WithMaxRetries(backoff.NewConstantBackOff(time.Second), 5))
}
