// The table is loaded before the launch.
package fixed

import (
	"log"

	"goroutineorder/routing"
)

func Run() {
	table := routing.NewTable()
	table.Load()
	go func() { log.Print(table.Fallback()) }()
}
