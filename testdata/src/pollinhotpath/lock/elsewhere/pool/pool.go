// Package pool retries under its lock, and is told so once, in its own package.
package pool

import (
	"sync"
	"time"
)

type Pool struct {
	mu   sync.Mutex
	dial func() error
	uses int
}

func New(dial func() error) *Pool { return &Pool{dial: dial} }

func (p *Pool) Uses() int {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.uses
}

func (p *Pool) Reconnect() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.uses = 0
	p.redial() // want `Reconnect.*\(poll-under-lock\)`
}

func (p *Pool) Use() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.uses++
	p.redial()
}

func (p *Pool) redial() {
	for p.dial() != nil {
		time.Sleep(time.Second)
	}
}
