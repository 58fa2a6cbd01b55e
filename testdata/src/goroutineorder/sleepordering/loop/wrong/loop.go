// One sleep gives no order.
package wrong

import (
	"sync/atomic"
	"time"
)

type port struct{ number int }

func Listen(bind func() int) int {
	var bound atomic.Pointer[port]
	go func() { bound.Store(&port{number: bind()}) }()
	time.Sleep(time.Second) // want `bound.*\(sleep-ordering\)`
	return bound.Load().number
}
