// The same wait is for the item that was asked for.
package fixed

import (
	"errors"

	"github.com/avast/retry-go/v4"
)

type Kiln struct{ fired func(batch string) bool }

func (k *Kiln) Plate(batch string) (string, error) {
	return batch, retry.Do(func() error {
		if !k.fired(batch) {
			return errors.New("still firing")
		}
		return nil
	}, retry.Attempts(5))
}
