// A helper that holds the go statement launches what it is given.
package wrong

import "goroutineorder/health"

func spawn(task func()) { go task() }

func Run(sink health.Sink) {
	m := health.NewMonitor(sink)
	spawn(m.Probe)
	spawn(m.Report) // want `Report.*Monitor.checked.*Probe.*\(early-reporter\)`
}
