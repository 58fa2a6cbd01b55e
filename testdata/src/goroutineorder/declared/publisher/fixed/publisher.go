// The check runs once before the launch.
package fixed

import (
	"sync/atomic"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"

	"goroutineorder/declared/framework"
)

func Run(probe func() bool) {
	var healthy atomic.Bool
	healthy.Store(probe())
	go wait.Forever(func() { healthy.Store(probe()) }, time.Second)
	go wait.Forever(func() { framework.Emit(healthy.Load()) }, time.Second)
}
