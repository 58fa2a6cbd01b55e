// What is set for each connection has no first value to wait for: until a peer arrives, there is none.
package onarrival

import (
	"net"
	"sync"
	"time"
)

type Sink interface{ Publish(lastPeer string) }

type Gateway struct {
	sink     Sink
	mu       sync.Mutex
	lastPeer string
}

func (g *Gateway) serve(listener net.Listener) {
	for {
		conn, err := listener.Accept()
		if err != nil {
			return
		}
		g.mu.Lock()
		g.lastPeer = conn.RemoteAddr().String()
		g.mu.Unlock()
	}
}

func (g *Gateway) report() {
	for {
		g.mu.Lock()
		peer := g.lastPeer
		g.mu.Unlock()
		g.sink.Publish(peer)
		time.Sleep(time.Minute)
	}
}

func Start(listener net.Listener, sink Sink) {
	g := &Gateway{sink: sink}
	go g.serve(listener)
	go g.report()
}
