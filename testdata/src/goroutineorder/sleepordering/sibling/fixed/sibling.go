// A sleep is harmless beside a real wait.
package fixed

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
		time.Sleep(time.Second)
		probes.Wait()
		m.Report()
	}()
}
