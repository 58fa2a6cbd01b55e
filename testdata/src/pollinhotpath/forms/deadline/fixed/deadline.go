// The same wait is for the item that was asked for.
package fixed

import (
	"errors"
	"time"
)

type Kiln struct{ fired func(batch string) bool }

func (k *Kiln) Plate(batch string) (string, error) {
	deadline := time.Now().Add(7 * time.Second)
	for time.Now().Before(deadline) {
		if k.fired(batch) {
			return batch, nil
		}
		time.Sleep(time.Second)
	}
	return "", errors.New("still firing")
}
