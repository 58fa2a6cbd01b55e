// A declared wait joins the tasks of its receiver.
package fixed

import (
	"goroutineorder/declared/framework"
	"goroutineorder/health"
)

func Run(pool *framework.Pool, sink health.Sink) {
	m := health.NewMonitor(sink)
	pool.Submit(m.Probe)
	pool.Drain()
	pool.Submit(m.Report)
}
