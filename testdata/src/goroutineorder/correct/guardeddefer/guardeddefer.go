// The deferred use is behind the same guard as the others.
package guardeddefer

import (
	"log"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"
)

type lease struct{ holder string }

func (l *lease) release() { log.Print(l.holder) }

type Updater struct {
	mu    sync.Mutex
	lease *lease
}

func (u *Updater) update() {
	u.mu.Lock()
	defer u.mu.Unlock()
	if u.lease != nil {
		log.Print(u.lease.holder)
		u.lease.release()
		defer func() { u.lease.release() }()
	}
}

func New(stop <-chan struct{}) *Updater {
	u := &Updater{}
	go wait.Until(u.update, time.Second, stop)
	u.mu.Lock()
	u.lease = &lease{holder: "me"}
	u.mu.Unlock()
	return u
}
