// The reporter knows the sentinel and skips its turn.
package fixed

import (
	"errors"
	"os"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"
)

var errUnchecked = errors.New("the disk has not been checked")

type Disk struct {
	notify func(error)
	mu     sync.Mutex
	fault  error
}

func NewDisk(notify func(error)) *Disk { return &Disk{notify: notify, fault: errUnchecked} }

func (d *Disk) Run(stop <-chan struct{}) {
	go wait.Until(d.inspect, time.Second, stop)
	go wait.Until(d.alert, time.Second, stop)
}

func (d *Disk) inspect() {
	_, err := os.Stat("data")
	d.mu.Lock()
	defer d.mu.Unlock()
	d.fault = err
}

func (d *Disk) alert() {
	d.mu.Lock()
	fault := d.fault
	d.mu.Unlock()
	if errors.Is(fault, errUnchecked) {
		return
	}
	d.notify(fault)
}
