// The reporter does not wait for the gate's channel.
package wrong

import (
	"time"

	"github.com/startuplint/startuplint/gate"

	"goroutineorder/health"
)

func Run(sink health.Sink) {
	m := health.NewMonitor(sink)
	probed := gate.New("probe", time.Minute)
	go func() {
		m.Probe()
		probed.Open()
	}()
	go func() { // want `Report.*Monitor.checked.*Probe.*\(early-reporter\)`
		m.Report()
	}()
}
