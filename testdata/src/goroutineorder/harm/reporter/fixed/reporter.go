// The reporter waits for the first ping.
package fixed

import "sync/atomic"

type service struct {
	ping    func() bool
	publish func(up bool)
	up      atomic.Bool
}

func (s *service) probe()  { s.up.Store(s.ping()) }
func (s *service) report() { s.publish(s.up.Load()) }

func Start(ping func() bool, publish func(up bool)) {
	s := &service{ping: ping, publish: publish}
	go func() {
		s.probe()
		s.report()
	}()
}
