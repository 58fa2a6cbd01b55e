// The same wait is for the item that was asked for.
package fixed

import (
	"errors"
	"time"
)

type Kiln struct{ fired func(batch string) bool }

func (k *Kiln) Plate(batch string) (string, error) {
	for range 6 {
		if k.fired(batch) {
			return batch, nil
		}
		time.Sleep(time.Second)
	}
	return "", errors.New("still firing")
}
