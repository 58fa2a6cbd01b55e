// A lock that only slow operations take is there to make them take turns.
package slowrivals

import (
	"os/exec"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"
)

type Crane struct {
	mu   sync.Mutex
	idle func() bool
}

func (c *Crane) Lift() error {
	c.mu.Lock()
	defer c.mu.Unlock()
	return wait.Poll(time.Second, time.Minute, func() (bool, error) { return c.idle(), nil })
}

func (c *Crane) Calibrate() error {
	c.mu.Lock()
	defer c.mu.Unlock()
	return exec.Command("calibrate").Run()
}
