// The actors of a run.Group start together.
package wrong

import (
	"time"

	"github.com/oklog/run"
	"k8s.io/apimachinery/pkg/util/wait"

	"goroutineorder/health"
)

func Run(sink health.Sink, stop chan struct{}) error {
	m := health.NewMonitor(sink)
	var actors run.Group
	actors.Add(func() error { wait.Until(m.Probe, time.Second, stop); return nil }, func(error) { close(stop) })
	actors.Add(func() error { wait.Until(m.Report, time.Second, stop); return nil }, func(error) {}) // want `Report.*Monitor.checked.*Probe.*\(early-reporter\)`
	return actors.Run()
}
