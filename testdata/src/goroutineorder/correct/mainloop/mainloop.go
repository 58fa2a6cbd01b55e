// The turns of a service's own loop are no start-up steps, whatever they are called.
package mainloop

import (
	"log"
	"sync/atomic"
	"time"
)

type Table interface{ Flush() error }

type Router struct {
	table   Table
	started atomic.Bool
}

func (r *Router) syncRoutes() error { return r.table.Flush() }

func (r *Router) Started() bool { return r.started.Load() }

func (r *Router) Run(ticks <-chan time.Time) {
	r.started.Store(true)
	for {
		log.Print(r.syncRoutes())
		<-ticks
	}
}
