// A retryable error that stands for "not yet" makes a poll.
package wrong

import (
	"context"
	"errors"
	"time"

	"github.com/sethvargo/go-retry"
)

type Kiln struct{ fired func(batch string) bool }

const batch = "first"

func (k *Kiln) Plate(ctx context.Context) (string, error) {
	pauses := retry.WithMaxRetries(5, retry.NewConstant(time.Second))
	return batch, retry.Do(ctx, pauses, func(context.Context) error { // want `Plate.*\(poll-in-getter\)`
		if !k.fired(batch) {
			return retry.RetryableError(errors.New("still firing"))
		}
		return nil
	})
}
