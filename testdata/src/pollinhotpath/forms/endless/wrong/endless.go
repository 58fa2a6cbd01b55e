// A sleep loop on a condition is a poll.
package wrong

import "time"

type Kiln struct{ fired func(batch string) bool }

const batch = "first"

func (k *Kiln) Plate() (string, error) {
	for !k.fired(batch) {
		time.Sleep(time.Second) // want `Plate polls on every call.*\(poll-in-getter\)`
	}
	return batch, nil
}
