// WaitGroup.Go launches its function.
package wrong

import (
	"sync"

	"goroutineorder/health"
)

func Run(sink health.Sink) {
	m := health.NewMonitor(sink)
	var group sync.WaitGroup
	group.Go(m.Probe)
	group.Go(m.Report) // want `Report.*Monitor.checked.*Probe.*\(early-reporter\)`
	group.Wait()
}
