// The group is joined between the writer and the reporter.
package fixed

import (
	"sync"

	"goroutineorder/health"
)

func Run(sink health.Sink) {
	m := health.NewMonitor(sink)
	var group sync.WaitGroup
	group.Go(m.Probe)
	group.Wait()
	group.Go(m.Report)
	group.Wait()
}
