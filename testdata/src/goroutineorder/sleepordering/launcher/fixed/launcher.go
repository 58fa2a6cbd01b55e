// The launcher waits for a channel.
package fixed

import "goroutineorder/routing"

func Fallback() string {
	table := routing.NewTable()
	loaded := make(chan struct{})
	go func() {
		table.Load()
		close(loaded)
	}()
	<-loaded
	return table.Fallback()
}
