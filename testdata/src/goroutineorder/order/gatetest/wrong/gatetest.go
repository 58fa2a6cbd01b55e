// The reporter logs that the gate is shut, and carries on.
package wrong

import (
	"log"
	"time"

	"github.com/startuplint/startuplint/gate"
	"k8s.io/apimachinery/pkg/util/wait"

	"goroutineorder/health"
)

func Run(sink health.Sink, stop <-chan struct{}) {
	m := health.NewMonitor(sink)
	probed := gate.New("probe", time.Minute)
	go wait.Until(func() { m.Probe(); probed.Open() }, time.Second, stop)
	go wait.Until(func() { // want `Report.*Monitor.checked.*Probe.*\(early-reporter\)`
		if err := probed.Err(); err != nil {
			log.Print(err)
		}
		m.Report()
	}, time.Second, stop)
}
