// A getter selects on a channel that is closed once, with a new timer on every call.
package freshtimer

import (
	"errors"
	"time"
)

type Atlas struct {
	ready  chan struct{}
	region string
}

func NewAtlas(locate func() string) *Atlas {
	a := &Atlas{ready: make(chan struct{})}
	go func() {
		a.region = locate()
		close(a.ready)
	}()
	return a
}

func (a *Atlas) Region() (string, error) {
	limit := time.NewTimer(4 * time.Second)
	defer limit.Stop()
	select {
	case <-limit.C: // want `Region waits for up to 4s on every call.*\(poll-in-getter\)`
		return "", errors.New("not located yet")
	case <-a.ready:
	}
	return a.region, nil
}
