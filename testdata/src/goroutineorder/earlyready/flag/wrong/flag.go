// A flag that guards the reader is set before the table is loaded.
package wrong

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
		ready.Store(true) // want `ready.*Table.routes.*\(early-ready\)`
		table.Load()
	}()
	go wait.Forever(func() {
		if ready.Load() {
			log.Print(table.Fallback())
		}
	}, time.Second)
}
