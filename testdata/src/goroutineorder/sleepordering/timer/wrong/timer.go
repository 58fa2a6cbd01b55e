// Receiving from time.After is a sleep too.
package wrong

import (
	"time"

	"goroutineorder/routing"
)

func Fallback() string {
	table := routing.NewTable()
	go table.Load()
	<-time.After(time.Second) // want `Table.routes.*Load.*\(sleep-ordering\)`
	return table.Fallback()
}
