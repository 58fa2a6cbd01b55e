// A package's lock is held during a poll.
package wrong

import (
	"sync"
	"time"
)

var (
	mu     sync.Mutex
	orders []string
)

func Pending() int {
	mu.Lock()
	defer mu.Unlock()
	return len(orders)
}

func track(order string, shipped func(string) bool) {
	for !shipped(order) {
		time.Sleep(time.Second)
	}
}

func Place(order string, shipped func(string) bool) {
	mu.Lock()
	defer mu.Unlock()
	orders = append(orders, order)
	track(order, shipped) // want `Place.*track.*mu.*Pending.*\(poll-under-lock\)`
}
