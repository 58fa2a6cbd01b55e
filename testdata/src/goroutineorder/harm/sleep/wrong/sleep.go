// When binding takes longer than the sleep, the caller gets an empty address.
package wrong

import (
	"sync"
	"time"
)

type endpoint struct {
	mu      sync.Mutex
	address string
}

func (e *endpoint) listen(bind func() string) {
	address := bind()
	e.mu.Lock()
	defer e.mu.Unlock()
	e.address = address
}

func Address(bind func() string) string {
	e := &endpoint{}
	go e.listen(bind)
	time.Sleep(time.Second) // want `Address.*endpoint.address.*listen.*\(sleep-ordering\)`
	e.mu.Lock()
	defer e.mu.Unlock()
	return e.address
}
