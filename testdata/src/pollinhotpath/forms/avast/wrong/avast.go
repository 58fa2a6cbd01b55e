// A retry library whose function only tests a condition is a poll.
package wrong

import (
	"errors"

	"github.com/avast/retry-go/v4"
)

type Kiln struct{ fired func(batch string) bool }

const batch = "first"

func (k *Kiln) Plate() (string, error) {
	return batch, retry.Do(func() error { // want `Plate.*\(poll-in-getter\)`
		if !k.fired(batch) {
			return errors.New("still firing")
		}
		return nil
	}, retry.Attempts(5))
}
