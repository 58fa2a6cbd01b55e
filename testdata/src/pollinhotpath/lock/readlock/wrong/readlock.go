// A read lock that is held through a helper's poll keeps a writer out.
package wrong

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
	defer d.mu.RUnlock()
	target := d.target
	awaitAnswer(target, answers) // want `Call.*awaitAnswer.*Dialer.mu.*Retarget.*\(poll-under-lock\)`
}
