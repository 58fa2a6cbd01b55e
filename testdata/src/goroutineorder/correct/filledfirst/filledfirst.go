// A goroutine allocates a struct and fills it, and only then stores the pointer that others load.
package filledfirst

import (
	"log"
	"os"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"
)

type harbour struct{ name string }

type chart struct{ home *harbour }

type bridge struct {
	mu    sync.Mutex
	chart *chart
}

func (b *bridge) survey() {
	c := &chart{}
	c.home = &harbour{name: os.Getenv("HARBOUR")}
	b.mu.Lock()
	defer b.mu.Unlock()
	b.chart = c
}

func (b *bridge) steer() {
	b.mu.Lock()
	defer b.mu.Unlock()
	if c := b.chart; c != nil {
		log.Print(c.home.name)
	}
}

func Run(stop <-chan struct{}) {
	b := &bridge{}
	go b.survey()
	go wait.Until(b.steer, time.Second, stop)
}
