// The value is copied and the lock released first.
package fixed

import (
	"sync"
	"time"
)

type Dialer struct {
	mu     sync.RWMutex
	target string
}

func (d *Dialer) Retarget(target string) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.target = target
}

func awaitAnswer(target string, answers func(string) bool) {
	for !answers(target) {
		time.Sleep(time.Second)
	}
}

func (d *Dialer) Call(answers func(string) bool) {
	d.mu.RLock()
	target := d.target
	d.mu.RUnlock()
	awaitAnswer(target, answers)
}
