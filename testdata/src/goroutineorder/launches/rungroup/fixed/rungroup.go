// An actor starts only at Run, so a call after Add still comes first.
package fixed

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
	actors.Add(func() error { wait.Until(m.Report, time.Second, stop); return nil }, func(error) {})
	m.Probe()
	return actors.Run()
}
