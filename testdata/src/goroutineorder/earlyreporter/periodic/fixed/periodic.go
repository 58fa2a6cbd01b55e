// The reporter's goroutine probes once before its loop.
package fixed

import (
	"time"

	"k8s.io/apimachinery/pkg/util/wait"

	"goroutineorder/health"
)

func Run(sink health.Sink, stop <-chan struct{}) {
	m := health.NewMonitor(sink)
	go wait.Until(m.Probe, time.Second, stop)
	go func() {
		m.Probe()
		wait.Until(m.Report, time.Minute, stop)
	}()
	<-stop
}
