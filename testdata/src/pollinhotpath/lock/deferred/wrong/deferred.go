// A wait for one item holds a lock until the function returns.
package wrong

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
	f.mu.Lock()
	defer f.mu.Unlock()
	if err := wait.Poll(time.Second, time.Minute, func() (bool, error) { return docked(ship), nil }); err != nil { // want `Admit.*up to 1m0s.*Fleet.mu.*Size.*\(poll-under-lock\)`
		return err
	}
	f.ships = append(f.ships, ship)
	return nil
}
