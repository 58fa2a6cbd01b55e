// The group is joined between the writer and the reporter.
package fixed

import (
	"k8s.io/apimachinery/pkg/util/wait"

	"goroutineorder/health"
)

func Run(sink health.Sink) {
	m := health.NewMonitor(sink)
	var group wait.Group
	group.Start(m.Probe)
	group.Wait()
	group.Start(m.Report)
	group.Wait()
}
