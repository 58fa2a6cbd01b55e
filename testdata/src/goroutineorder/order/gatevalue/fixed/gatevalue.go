// A gate.Value has no value until the first probe, and its budget lets the reporter say so.
package fixed

import (
	"context"
	"time"

	"github.com/startuplint/startuplint/gate"
	"k8s.io/apimachinery/pkg/util/wait"

	"goroutineorder/health"
)

func Run(ctx context.Context, probe func() bool, sink health.Sink) {
	healthy := gate.NewValue[bool]("health", time.Minute)
	go wait.Until(func() { healthy.Set(probe()) }, time.Second, ctx.Done())
	go wait.Until(func() {
		result, err := healthy.Wait(ctx)
		sink.Publish(err == nil && result)
	}, time.Second, ctx.Done())
}
