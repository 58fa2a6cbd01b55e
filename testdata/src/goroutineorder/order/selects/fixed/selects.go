// The select's other case leaves the goroutine.
package fixed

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
	go func() {
		select {
		case <-probed:
		case <-ctx.Done():
			return
		}
		m.Report()
	}()
}
