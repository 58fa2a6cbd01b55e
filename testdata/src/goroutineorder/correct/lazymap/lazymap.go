// A lookup of one key in a map that is made on first use may find nothing, as any lookup may.
package lazymap

import (
	"os"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"
)

type gauges struct {
	mu     sync.Mutex
	levels map[string]string
}

func (g *gauges) measure() {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.levels == nil {
		g.levels = map[string]string{}
	}
	g.levels["tank"] = os.Getenv("TANK")
}

func (g *gauges) level(name string) string {
	g.mu.Lock()
	defer g.mu.Unlock()
	return g.levels[name]
}

func Run(send func(any), stop <-chan struct{}) {
	g := &gauges{}
	go wait.Until(g.measure, time.Second, stop)
	go wait.Until(func() { send(g.level("tank")) }, time.Second, stop)
}
