// The same wait is for the item that was asked for.
package fixed

import "time"

type Kiln struct{ fired func(batch string) bool }

func (k *Kiln) Plate(batch string) (string, error) {
	for !k.fired(batch) {
		time.Sleep(time.Second)
	}
	return batch, nil
}
