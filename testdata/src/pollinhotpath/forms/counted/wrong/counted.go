// The worst wait of a counted loop is its turns times its sleep.
package wrong

import (
	"errors"
	"time"
)

type Kiln struct{ fired func(batch string) bool }

const batch = "first"

func (k *Kiln) Plate() (string, error) {
	for turn := 0; turn < 20; turn++ {
		if k.fired(batch) {
			return batch, nil
		}
		time.Sleep(250 * time.Millisecond) // want `Plate.*up to 5s.*\(poll-in-getter\)`
	}
	return "", errors.New("still firing")
}
