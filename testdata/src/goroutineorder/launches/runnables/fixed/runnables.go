// The reporting runnable probes first.
package fixed

import (
	"context"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"
	"sigs.k8s.io/controller-runtime/pkg/manager"

	"goroutineorder/health"
)

func Run(ctx context.Context, mgr manager.Manager, sink health.Sink) error {
	m := health.NewMonitor(sink)
	probe := manager.RunnableFunc(func(ctx context.Context) error {
		wait.Until(m.Probe, time.Second, ctx.Done())
		return nil
	})
	report := manager.RunnableFunc(func(ctx context.Context) error {
		m.Probe()
		wait.Until(m.Report, time.Second, ctx.Done())
		return nil
	})
	if err := mgr.Add(probe); err != nil {
		return err
	}
	if err := mgr.Add(report); err != nil {
		return err
	}
	return mgr.Start(ctx)
}
