// A select with a default does not wait.
package wrong

import (
	"context"

	"goroutineorder/health"
)

func Run(ctx context.Context, sink health.Sink) {
	m := health.NewMonitor(sink)
	probed := make(chan struct{})
	go func() {
		defer close(probed)
		m.Probe()
	}()
	go func() { // want `Report.*Monitor.checked.*Probe.*\(early-reporter\)`
		select {
		case <-probed:
		case <-ctx.Done():
			return
		default:
		}
		m.Report()
	}()
}
