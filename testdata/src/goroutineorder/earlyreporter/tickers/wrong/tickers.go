// Plain ticker loops, with a check's result in an atomic, can report the first false as a failure.
package wrong

import (
	"sync/atomic"
	"time"
)

type Sink interface{ Send(reachable bool) }

type Link struct {
	sink      Sink
	dial      func() error
	reachable atomic.Bool
}

func NewLink(sink Sink, dial func() error) *Link { return &Link{sink: sink, dial: dial} }

func (l *Link) Run() {
	go l.testLoop()
	go l.sendLoop() // want `sendLoop.*Link.reachable.*testLoop.*\(early-reporter\)`
}

func (l *Link) testLoop() {
	ticker := time.NewTicker(time.Second)
	for {
		l.reachable.Store(l.dial() == nil)
		<-ticker.C
	}
}

func (l *Link) sendLoop() {
	ticker := time.NewTicker(time.Second)
	for {
		l.sink.Send(l.reachable.Load())
		<-ticker.C
	}
}
