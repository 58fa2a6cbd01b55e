// The reporter waits on the gate.
package fixed

import (
	"context"
	"log"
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
	go func() {
		if err := probed.Wait(ctx); err != nil {
			log.Print(err)
			return
		}
		wait.Until(m.Report, time.Second, ctx.Done())
	}()
}
