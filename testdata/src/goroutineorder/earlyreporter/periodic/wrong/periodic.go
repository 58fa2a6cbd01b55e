// Two periodic workers start side by side, and the reporter can publish a zero time as a failure.
package wrong

import (
	"time"

	"k8s.io/apimachinery/pkg/util/wait"

	"goroutineorder/health"
)

func Run(sink health.Sink, stop <-chan struct{}) {
	m := health.NewMonitor(sink)
	go wait.Until(m.Probe, time.Second, stop)
	go wait.Until(m.Report, time.Minute, stop) // want `Report.*Monitor.checked.*Probe.*\(early-reporter\)`
	<-stop
}
