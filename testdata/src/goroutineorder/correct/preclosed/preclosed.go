// The constructor closes the channel before anyone else has the struct.
package preclosed

import (
	"log"
)

type plan struct{ name string }

type Runner struct {
	lastRun chan struct{}
	plan    *plan
}

func (r *Runner) choose(name string) { r.plan = &plan{name: name} }

func New(name string) *Runner {
	r := &Runner{lastRun: make(chan struct{})}
	close(r.lastRun)
	r.choose(name)
	return r
}

func (r *Runner) Start() {
	go func() {
		<-r.lastRun
		log.Print(r.plan.name)
	}()
}
