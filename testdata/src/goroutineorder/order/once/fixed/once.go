// The reader calls the same Once.
package fixed

import (
	"log"
	"sync"

	"goroutineorder/routing"
)

func Run() {
	table := routing.NewTable()
	var once sync.Once
	go func() { once.Do(table.Load) }()
	go func() {
		once.Do(table.Load)
		log.Print(table.Fallback())
	}()
}
