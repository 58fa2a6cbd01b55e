// A timer's function can run before a slow sibling has written.
package wrong

import (
	"time"

	"goroutineorder/health"
)

func Run(sink health.Sink) {
	m := health.NewMonitor(sink)
	go m.Probe()
	time.AfterFunc(time.Second, m.Report) // want `Report.*Monitor.checked.*Probe.*\(early-reporter\)`
}
