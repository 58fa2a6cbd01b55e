// Launching the writer last is no better and no worse than launching it first.
package wrong

import (
	"time"

	"k8s.io/apimachinery/pkg/util/wait"

	"goroutineorder/health"
)

func Run(sink health.Sink, stop <-chan struct{}) {
	m := health.NewMonitor(sink)
	go wait.Until(m.Report, time.Minute, stop) // want `Report.*Monitor.checked.*Probe.*\(early-reporter\)`
	go wait.Until(m.Probe, time.Second, stop)
	<-stop
}
