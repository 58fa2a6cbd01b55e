// The caller waits for the binding itself.
package fixed

import "sync"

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
	var group sync.WaitGroup
	group.Go(func() { e.listen(bind) })
	group.Wait()
	e.mu.Lock()
	defer e.mu.Unlock()
	return e.address
}
