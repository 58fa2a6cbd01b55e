// The writer is called once before either launch.
package fixed

import (
	"time"

	"k8s.io/apimachinery/pkg/util/wait"

	"goroutineorder/health"
)

func Run(sink health.Sink, stop <-chan struct{}) {
	m := health.NewMonitor(sink)
	m.Probe()
	go wait.Until(m.Report, time.Minute, stop)
	go wait.Until(m.Probe, time.Second, stop)
	<-stop
}
