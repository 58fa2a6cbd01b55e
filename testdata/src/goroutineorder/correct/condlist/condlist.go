// A getter loops on a Cond until the list that it returns is filled.
package condlist

import (
	"os"
	"strings"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"
)

type directory struct {
	mu     sync.Mutex
	filled *sync.Cond
	peers  []string
}

func (d *directory) discover() {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.peers = strings.Fields(os.Getenv("PEERS"))
	d.filled.Broadcast()
}

func (d *directory) all() []string {
	d.mu.Lock()
	defer d.mu.Unlock()
	for len(d.peers) == 0 {
		d.filled.Wait()
	}
	return d.peers
}

func Run(announce func([]string), stop <-chan struct{}) {
	d := &directory{}
	d.filled = sync.NewCond(&d.mu)
	go wait.Until(d.discover, time.Second, stop)
	go wait.Until(func() { announce(d.all()) }, time.Second, stop)
}
