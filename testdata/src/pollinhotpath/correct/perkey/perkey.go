// A wait for the entry that was asked for cannot be moved to start-up, however hot its caller.
package perkey

import (
	"fmt"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"
)

type entry struct {
	filled atomic.Bool
	value  string
}

type Pantry struct {
	mu      sync.Mutex
	entries map[string]*entry
}

func (p *Pantry) Get(key string) (string, error) {
	p.mu.Lock()
	e := p.entries[key]
	p.mu.Unlock()
	err := wait.PollImmediate(10*time.Millisecond, time.Second, func() (bool, error) { return e.filled.Load(), nil })
	return e.value, err
}

func (p *Pantry) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	value, err := p.Get(r.URL.Path)
	fmt.Fprint(w, value, err)
}
