// A value that is only logged does not leave the component.
package logged

import (
	"log"
	"sync/atomic"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"
)

func Start(probe func() bool) {
	var healthy atomic.Bool
	go wait.Forever(func() { healthy.Store(probe()) }, time.Second)
	go wait.Forever(func() { log.Print("healthy: ", healthy.Load()) }, time.Second)
}
