// Nothing closes the door again, so it opens once.
package wrong

import (
	"sync/atomic"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"
)

type Door struct {
	open atomic.Bool
	room string
}

func (d *Door) Unbolt() { d.open.Store(true) }

func (d *Door) Room() (string, error) {
	err := wait.Poll(time.Second, time.Minute, func() (bool, error) { return d.open.Load(), nil }) // want `Room.*\(poll-in-getter\)`
	return d.room, err
}
