// The same wait is for the item that was asked for.
package fixed

import (
	"errors"
	"time"

	"github.com/cenkalti/backoff/v4"
)

type Kiln struct{ fired func(batch string) bool }

func (k *Kiln) Plate(batch string) (string, error) {
	return batch, backoff.Retry(func() error {
		if !k.fired(batch) {
			return errors.New("still firing")
		}
		return nil
	}, backoff.WithMaxRetries(backoff.NewConstantBackOff(time.Second), 5))
}
