// Package framework hides what it does behind a transport, so only a declaration tells.
package framework

import "log"

type Transport interface {
	Do(verb string, payload any)
}

type Pool struct{ Transport Transport }

func (p *Pool) Submit(task func()) { p.Transport.Do("submit", task) }
func (p *Pool) Drain()             { p.Transport.Do("drain", nil) }

func Emit(healthy bool) { log.Print(healthy) }
