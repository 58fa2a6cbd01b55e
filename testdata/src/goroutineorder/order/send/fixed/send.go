// The launcher receives first.
package fixed

import "goroutineorder/health"

func Run(sink health.Sink) {
	m := health.NewMonitor(sink)
	probed := make(chan bool)
	go func() {
		m.Probe()
		probed <- true
	}()
	<-probed
	go m.Report()
}
