// The launcher reads before it joins the writer.
package wrong

import (
	"sync"

	"goroutineorder/routing"
)

func Fallback() string {
	table := routing.NewTable()
	var group sync.WaitGroup
	group.Add(1)
	go func() {
		defer group.Done()
		table.Load()
	}()
	fallback := table.Fallback() // want `Table.routes.*Load.*\(early-reader\)`
	group.Wait()
	return fallback
}
