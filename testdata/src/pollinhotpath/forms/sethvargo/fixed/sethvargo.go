// The same wait is for the item that was asked for.
package fixed

import (
	"context"
	"errors"
	"time"

	"github.com/sethvargo/go-retry"
)

type Kiln struct{ fired func(batch string) bool }

func (k *Kiln) Plate(ctx context.Context, batch string) (string, error) {
	pauses := retry.WithMaxRetries(5, retry.NewConstant(time.Second))
	return batch, retry.Do(ctx, pauses, func(context.Context) error {
		if !k.fired(batch) {
			return retry.RetryableError(errors.New("still firing"))
		}
		return nil
	})
}
