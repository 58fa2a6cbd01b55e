// The launcher sleeps and hopes that the table has been loaded.
package wrong

import (
	"time"

	"goroutineorder/routing"
)

func Fallback() string {
	table := routing.NewTable()
	go table.Load()
	time.Sleep(time.Second) // want `Fallback.*Table.routes.*Load.*\(sleep-ordering\)`
	return table.Fallback()
}
