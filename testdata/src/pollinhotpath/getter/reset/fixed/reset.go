// Code is seen to close it, so there is no single moment to wait for at start-up.
package fixed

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
func (d *Door) Bolt()   { d.open.Store(false) }

func (d *Door) Room() (string, error) {
	err := wait.Poll(time.Second, time.Minute, func() (bool, error) { return d.open.Load(), nil })
	return d.room, err
}
