// The writer is called, not launched.
package fixed

import "goroutineorder/health"

func spawn(task func()) { go task() }

func Run(sink health.Sink) {
	m := health.NewMonitor(sink)
	m.Probe()
	spawn(m.Report)
}
