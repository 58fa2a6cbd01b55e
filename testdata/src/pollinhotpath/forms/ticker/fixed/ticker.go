// The same wait is for the item that was asked for.
package fixed

import (
	"errors"
	"time"
)

type Kiln struct{ fired func(batch string) bool }

func (k *Kiln) Plate(batch string) (string, error) {
	ticker := time.NewTicker(time.Second)
	defer ticker.Stop()
	timeout := time.After(8 * time.Second)
	for !k.fired(batch) {
		select {
		case <-ticker.C:
		case <-timeout:
			return "", errors.New("still firing")
		}
	}
	return batch, nil
}
