// A wait.Group launches its functions.
package wrong

import (
	"k8s.io/apimachinery/pkg/util/wait"

	"goroutineorder/health"
)

func Run(sink health.Sink) {
	m := health.NewMonitor(sink)
	var group wait.Group
	group.Start(m.Probe)
	group.Start(m.Report) // want `Report.*Monitor.checked.*Probe.*\(early-reporter\)`
	group.Wait()
}
