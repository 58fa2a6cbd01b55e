// The reporter receives from the gate's channel.
package fixed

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
	go func() {
		<-probed.Done()
		m.Report()
	}()
}
