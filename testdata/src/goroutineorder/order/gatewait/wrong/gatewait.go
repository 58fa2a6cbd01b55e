// A gate that the reporter never asks gives no order.
package wrong

import (
	"context"
	"time"

	"github.com/startuplint/startuplint/gate"
	"k8s.io/apimachinery/pkg/util/wait"

	"goroutineorder/health"
)

func Run(ctx context.Context, sink health.Sink) {
	m := health.NewMonitor(sink)
	probed := gate.New("probe", time.Minute)
	go func() {
		m.Probe()
		probed.Open()
	}()
	go func() { // want `Report.*Monitor.checked.*Probe.*\(early-reporter\)`
		wait.Until(m.Report, time.Second, ctx.Done())
	}()
}
