// The worst wait of a loop that watches the clock is its deadline.
package wrong

import (
	"errors"
	"time"
)

type Kiln struct{ fired func(batch string) bool }

const batch = "first"

func (k *Kiln) Plate() (string, error) {
	deadline := time.Now().Add(7 * time.Second)
	for time.Now().Before(deadline) {
		if k.fired(batch) {
			return batch, nil
		}
		time.Sleep(time.Second) // want `Plate.*up to 7s.*\(poll-in-getter\)`
	}
	return "", errors.New("still firing")
}
