// The same wait is for the item that was asked for.
package fixed

import (
	"errors"
	"time"
)

type Kiln struct{ fired func(batch string) bool }

func (k *Kiln) Plate(batch string) (string, error) {
	for turn := 0; turn < 20; turn++ {
		if k.fired(batch) {
			return batch, nil
		}
		time.Sleep(250 * time.Millisecond)
	}
	return "", errors.New("still firing")
}
