// The launcher joins first.
package fixed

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
	group.Wait()
	fallback := table.Fallback()
	return fallback
}
