// The flag is set last.
package fixed

import (
	"log"
	"sync/atomic"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"

	"goroutineorder/routing"
)

func Run() {
	table := routing.NewTable()
	var ready atomic.Bool
	go func() {
		table.Load()
		ready.Store(true)
	}()
	go wait.Forever(func() {
		if ready.Load() {
			log.Print(table.Fallback())
		}
	}, time.Second)
}
