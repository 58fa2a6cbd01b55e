// A goroutine tests a field once, before a deferred step of the launcher assigns it, and so never starts its work.
package wrong

import (
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"
)

type pump struct{ flush func() }

func (p *pump) run(stop <-chan struct{}) { wait.Until(p.flush, time.Second, stop) }

type Sluice struct{ pump *pump }

func (s *Sluice) run(stop <-chan struct{}) {
	if s.pump != nil {
		go s.pump.run(stop)
	}
}

type checklist struct{ steps []func() }

func (c *checklist) add(step func()) { c.steps = append(c.steps, step) }

func (c *checklist) complete() {
	var group sync.WaitGroup
	for _, step := range c.steps {
		group.Go(step)
	}
	group.Wait()
}

func Start(flush func(), stop <-chan struct{}) {
	s, list := &Sluice{}, &checklist{}
	list.add(func() { s.pump = &pump{flush: flush} })
	go s.run(stop) // want `Sluice.pump.*\(early-reader\)`
	list.complete()
}
