// Tasks of a declared launcher run side by side.
package wrong

import (
	"goroutineorder/declared/framework"
	"goroutineorder/health"
)

func Run(pool *framework.Pool, sink health.Sink) {
	m := health.NewMonitor(sink)
	pool.Submit(m.Probe)
	pool.Submit(m.Report) // want `Report.*Monitor.checked.*Probe.*\(early-reporter\)`
}
