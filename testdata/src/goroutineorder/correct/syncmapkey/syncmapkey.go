// A reader that asks a sync.Map whether it has a key expects it to be missing.
package syncmapkey

import (
	"log"
	"sync"
)

type Session interface{ Ping() error }

type Hub struct {
	sessions sync.Map
	dial     func() Session
}

func (h *Hub) connect() { h.sessions.Store("upstream", h.dial()) }

func (h *Hub) ping() {
	value, ok := h.sessions.Load("upstream")
	if !ok {
		return
	}
	log.Print(value.(Session).Ping())
}

func Start(dial func() Session) {
	h := &Hub{dial: dial}
	go h.connect()
	go h.ping()
}
