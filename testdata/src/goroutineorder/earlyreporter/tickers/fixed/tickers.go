// The reporter skips its turn until there is a result.
package fixed

import (
	"sync/atomic"
	"time"
)

type Sink interface{ Send(reachable bool) }

type Link struct {
	sink      Sink
	dial      func() error
	reachable atomic.Bool
	tested    atomic.Bool
}

func NewLink(sink Sink, dial func() error) *Link { return &Link{sink: sink, dial: dial} }

func (l *Link) Run() {
	go l.testLoop()
	go l.sendLoop()
}

func (l *Link) testLoop() {
	ticker := time.NewTicker(time.Second)
	for {
		l.reachable.Store(l.dial() == nil)
		l.tested.Store(true)
		<-ticker.C
	}
}

func (l *Link) sendLoop() {
	ticker := time.NewTicker(time.Second)
	for {
		if l.tested.Load() {
			l.sink.Send(l.reachable.Load())
		}
		<-ticker.C
	}
}
