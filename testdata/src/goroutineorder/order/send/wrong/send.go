// The launcher receives from the writer only after it has launched the reporter.
package wrong

import "goroutineorder/health"

func Run(sink health.Sink) {
	m := health.NewMonitor(sink)
	probed := make(chan bool)
	go func() {
		m.Probe()
		probed <- true
	}()
	go m.Report() // want `Report.*Monitor.checked.*Probe.*\(early-reporter\)`
	<-probed
}
