// While a flag is unset, the edit goes to a draft in memory. Nothing leaves the component.
package editsdraft

import (
	"sync"
)

type spec struct{ address string }

type Endpoint struct {
	mu      sync.Mutex
	draft   spec
	created bool
	create  func(spec) error
}

func (e *Endpoint) register() {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.created = e.create(e.draft) == nil
}

func (e *Endpoint) update(edit func(*spec)) {
	e.mu.Lock()
	defer e.mu.Unlock()
	if !e.created {
		edit(&e.draft)
	}
}

func Run(create func(spec) error, edit func(*spec)) {
	e := &Endpoint{create: create}
	go e.register()
	go e.update(edit)
}
