// The members of an errgroup run side by side.
package wrong

import (
	"golang.org/x/sync/errgroup"

	"goroutineorder/health"
)

func Run(sink health.Sink) error {
	m := health.NewMonitor(sink)
	var group errgroup.Group
	group.Go(func() error { m.Probe(); return nil })
	group.Go(func() error { m.Report(); return nil }) // want `Report.*Monitor.checked.*Probe.*\(early-reporter\)`
	return group.Wait()
}
