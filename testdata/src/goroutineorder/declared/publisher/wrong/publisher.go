// A declared publisher passes a check's first false out of the program.
package wrong

import (
	"sync/atomic"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"

	"goroutineorder/declared/framework"
)

func Run(probe func() bool) {
	var healthy atomic.Bool
	go wait.Forever(func() { healthy.Store(probe()) }, time.Second)
	go wait.Forever(func() { framework.Emit(healthy.Load()) }, time.Second) // want `healthy.*\(early-reporter\)`
}
