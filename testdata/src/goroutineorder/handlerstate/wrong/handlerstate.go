// Workers publish a list that an event handler has yet to fill, although the informer itself has synced.
package wrong

import (
	"fmt"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/tools/cache"
)

type Firewall interface{ AllowOnly(hosts []string) }

type Warden struct {
	firewall Firewall
	mu       sync.Mutex
	hosts    []string
}

func (w *Warden) added(object any) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.hosts = append(w.hosts, fmt.Sprint(object))
}

func (w *Warden) enforce() {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.firewall.AllowOnly(w.hosts)
}

func Run(informer cache.SharedIndexInformer, firewall Firewall, stop <-chan struct{}) {
	w := &Warden{firewall: firewall}
	_, err := informer.AddEventHandler(cache.ResourceEventHandlerFuncs{AddFunc: w.added}) // want `enforce.*Warden.hosts.*\(handler-not-synced\)`
	if err != nil || !cache.WaitForCacheSync(stop, informer.HasSynced) {
		return
	}
	go wait.Until(w.enforce, time.Second, stop)
}
