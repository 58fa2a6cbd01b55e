// The writer sets the timer when it is done.
package fixed

import (
	"time"

	"goroutineorder/health"
)

func Run(sink health.Sink) {
	m := health.NewMonitor(sink)
	go func() {
		m.Probe()
		time.AfterFunc(time.Second, m.Report)
	}()
}
