// A result that is kept in a plain atomic is false before the first probe.
package wrong

import (
	"context"
	"sync/atomic"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"

	"goroutineorder/health"
)

func Run(ctx context.Context, probe func() bool, sink health.Sink) {
	var healthy atomic.Bool
	go wait.Until(func() { healthy.Store(probe()) }, time.Second, ctx.Done())
	go wait.Until(func() { sink.Publish(healthy.Load()) }, time.Second, ctx.Done()) // want `healthy.*\(early-reporter\)`
}
