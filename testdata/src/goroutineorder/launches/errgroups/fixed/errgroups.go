// The group is joined between the writer and the reporter.
package fixed

import (
	"golang.org/x/sync/errgroup"

	"goroutineorder/health"
)

func Run(sink health.Sink) error {
	m := health.NewMonitor(sink)
	var group errgroup.Group
	group.Go(func() error { m.Probe(); return nil })
	if err := group.Wait(); err != nil {
		return err
	}
	group.Go(func() error { m.Report(); return nil })
	return group.Wait()
}
