// A reporter gives its sibling a head start, which is one mistake and not also an early report.
package wrong

import (
	"sync"
	"time"

	"goroutineorder/health"
)

func Run(sink health.Sink) {
	m := health.NewMonitor(sink)
	var probes sync.WaitGroup
	probes.Go(m.Probe)
	go func() {
		time.Sleep(time.Second) // want `Report.*Monitor.checked.*Probe.*\(sleep-ordering\)`
		m.Report()
	}()
}
