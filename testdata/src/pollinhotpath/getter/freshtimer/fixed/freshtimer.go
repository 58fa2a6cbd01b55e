// It fails at once until the channel is closed.
package freshtimer

import "errors"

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
	select {
	case <-a.ready:
		return a.region, nil
	default:
		return "", errors.New("not located yet")
	}
}
