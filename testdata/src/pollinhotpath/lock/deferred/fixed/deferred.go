// The lock is taken after the wait.
package fixed

import (
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"
)

type Fleet struct {
	mu    sync.Mutex
	ships []string
}

func (f *Fleet) Size() int {
	f.mu.Lock()
	defer f.mu.Unlock()
	return len(f.ships)
}

func (f *Fleet) Admit(ship string, docked func(string) bool) error {
	if err := wait.Poll(time.Second, time.Minute, func() (bool, error) { return docked(ship), nil }); err != nil {
		return err
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	f.ships = append(f.ships, ship)
	return nil
}
