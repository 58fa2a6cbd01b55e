// The wait lies in a helper, for a channel that a third goroutine closes once it has joined the writer.
package helperwait

import (
	"context"
	"sync"

	"goroutineorder/health"
)

func await(ctx context.Context, done <-chan struct{}) error {
	select {
	case <-done:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

func Run(ctx context.Context, sink health.Sink) error {
	m := health.NewMonitor(sink)
	var probes sync.WaitGroup
	probes.Go(m.Probe)
	done := make(chan struct{})
	go func() {
		probes.Wait()
		close(done)
	}()
	if err := await(ctx, done); err != nil {
		return err
	}
	go m.Report()
	return nil
}
