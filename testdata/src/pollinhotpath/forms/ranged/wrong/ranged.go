// The worst wait of a range over a number is its turns times its sleep.
package wrong

import (
	"errors"
	"time"
)

type Kiln struct{ fired func(batch string) bool }

const batch = "first"

func (k *Kiln) Plate() (string, error) {
	for range 6 {
		if k.fired(batch) {
			return batch, nil
		}
		time.Sleep(time.Second) // want `Plate.*up to 6s.*\(poll-in-getter\)`
	}
	return "", errors.New("still firing")
}
