// A wait for a HasSynced of the program's own may stand for any state.
package ownreadiness

import (
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/tools/cache"
)

type Sink interface{ Publish(disks []string) }

// Flag is set by code that is not in view.
type Flag interface {
	Set()
	IsSet() bool
}

type Inventory struct {
	sink    Sink
	scan    func() []string
	scanned Flag
	mu      sync.Mutex
	disks   []string
}

func (i *Inventory) refresh() {
	i.mu.Lock()
	i.disks = i.scan()
	i.mu.Unlock()
	i.scanned.Set()
}

func (i *Inventory) hasSynced() bool { return i.scanned.IsSet() }

func (i *Inventory) report() {
	i.mu.Lock()
	defer i.mu.Unlock()
	i.sink.Publish(i.disks)
}

func (i *Inventory) Run(stop <-chan struct{}) {
	go wait.Until(i.refresh, time.Minute, stop)
	if !cache.WaitForCacheSync(stop, i.hasSynced) {
		return
	}
	go wait.Until(i.report, time.Minute, stop)
}
