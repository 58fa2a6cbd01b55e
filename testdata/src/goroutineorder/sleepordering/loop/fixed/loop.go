// A sleep in a loop that tests the state does.
package fixed

import (
	"sync/atomic"
	"time"
)

type port struct{ number int }

func Listen(bind func() int) int {
	var bound atomic.Pointer[port]
	go func() { bound.Store(&port{number: bind()}) }()
	for bound.Load() == nil {
		time.Sleep(time.Second)
	}
	return bound.Load().number
}
