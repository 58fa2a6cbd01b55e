// The table is loaded by a call that returns.
package fixed

import "goroutineorder/routing"

func Fallback() string {
	table := routing.NewTable()
	table.Load()
	return table.Fallback()
}
