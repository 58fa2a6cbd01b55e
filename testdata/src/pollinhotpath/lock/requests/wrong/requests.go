// Each request polls under one lock, so the requests wait for one another. A retry under such a lock is no finding.
package wrong

import (
	"net/http"
	"sync"
	"time"
)

type crane struct {
	mu   sync.Mutex
	idle func(berth string) bool
}

func (c *crane) lift(_ http.ResponseWriter, r *http.Request) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for !c.idle(r.URL.Path) {
		time.Sleep(time.Second) // want `lift.*crane.mu.*every other request.*\(poll-under-lock\)`
	}
}

type winch struct {
	mu   sync.Mutex
	haul func() error
}

func (w *winch) serve(http.ResponseWriter, *http.Request) {
	w.mu.Lock()
	defer w.mu.Unlock()
	for w.haul() != nil {
		time.Sleep(time.Second)
	}
}

func Register(mux *http.ServeMux, idle func(string) bool, haul func() error) {
	mux.HandleFunc("/lift", (&crane{idle: idle}).lift)
	mux.HandleFunc("/haul", (&winch{haul: haul}).serve)
}
