// A Once orders only those who call it.
package wrong

import (
	"log"
	"sync"

	"goroutineorder/routing"
)

func Run() {
	table := routing.NewTable()
	var once sync.Once
	go func() { once.Do(table.Load) }()
	go func() { // want `Table.routes.*Load.*\(early-reader\)`
		log.Print(table.Fallback())
	}()
}
