// A go statement orders nothing.
package wrong

import (
	"log"

	"goroutineorder/routing"
)

func Run() {
	table := routing.NewTable()
	go table.Load()
	go func() { log.Print(table.Fallback()) }() // want `Table.routes.*Load.*\(early-reader\)`
}
