// A repeating reader bails out while the pointer is nil.
package fixed

import (
	"log"
	"os"
	"sync/atomic"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"
)

type limits struct{ burst int }

type Throttle struct{ limits atomic.Pointer[limits] }

func Start(stop <-chan struct{}) {
	t := &Throttle{}
	go wait.Until(t.reload, time.Minute, stop)
	go wait.Until(t.refill, time.Second, stop)
}

func (t *Throttle) reload() { t.limits.Store(&limits{burst: len(os.Args)}) }

func (t *Throttle) refill() {
	current := t.limits.Load()
	if current == nil {
		return
	}
	log.Print(current.burst)
}
