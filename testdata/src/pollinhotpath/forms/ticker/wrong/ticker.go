// A ticker loop with a timeout is a poll.
package wrong

import (
	"errors"
	"time"
)

type Kiln struct{ fired func(batch string) bool }

const batch = "first"

func (k *Kiln) Plate() (string, error) {
	ticker := time.NewTicker(time.Second)
	defer ticker.Stop()
	timeout := time.After(8 * time.Second)
	for !k.fired(batch) {
		select {
		case <-ticker.C: // want `Plate.*up to 8s.*\(poll-in-getter\)`
		case <-timeout:
			return "", errors.New("still firing")
		}
	}
	return batch, nil
}
