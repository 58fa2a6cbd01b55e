// A range over a ticker that leaves on a condition is a poll.
package wrong

import "time"

type Kiln struct{ fired func(batch string) bool }

const batch = "first"

func (k *Kiln) Plate() (string, error) {
	for range time.Tick(time.Second) { // want `Plate.*\(poll-in-getter\)`
		if k.fired(batch) {
			break
		}
	}
	return batch, nil
}
