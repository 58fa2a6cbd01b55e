// While the first ping is slow, a healthy service is reported as down.
package wrong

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
	go s.probe()
	go s.report() // want `report.*service.up.*probe.*\(early-reporter\)`
}
