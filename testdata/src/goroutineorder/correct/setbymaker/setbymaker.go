// Nobody gets the struct before its constructor has put a default in the field.
package setbymaker

import (
	"log"
	"sync"
)

type devices struct {
	mu     sync.Mutex
	active func() []string
}

func newDevices() *devices {
	d := &devices{}
	go log.Print(d)
	d.reset()
	d.active = func() []string { return nil }
	return d
}

func (d *devices) reset() { log.Print("reset") }

func (d *devices) start(active func() []string) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.active = active
}

func (d *devices) list() {
	d.mu.Lock()
	defer d.mu.Unlock()
	log.Print(d.active())
}

var shared *devices

func Prepare() { go func() { shared = newDevices() }() }

func Run(active func() []string) {
	go shared.start(active)
	go shared.list()
}
