// Neither a throttle between the pages of a listing nor a retry on conflict is a poll under a lock.
package underlock

import (
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/util/retry"
)

type Registry struct {
	mu    sync.Mutex
	ships []string
	page  func(number int) (ships []string, total int, err error)
	save  func() error
}

func (r *Registry) Size() int {
	r.mu.Lock()
	defer r.mu.Unlock()
	return len(r.ships)
}

func (r *Registry) Reload() error {
	r.mu.Lock()
	defer r.mu.Unlock()
	for number := 1; ; number++ {
		ships, total, err := r.page(number)
		if err != nil {
			return err
		}
		r.ships = append(r.ships, ships...)
		if number*100 >= total {
			return nil
		}
		time.Sleep(200 * time.Millisecond)
	}
}

func (r *Registry) Save() error {
	r.mu.Lock()
	defer r.mu.Unlock()
	return retry.RetryOnConflict(wait.Backoff{}, r.save)
}
