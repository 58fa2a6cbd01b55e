// The launcher joins the fetch.
package fixed

import (
	"sync"
	"sync/atomic"
)

type profile struct{ name string }

func Greeting(fetch func() string) string {
	var current atomic.Pointer[profile]
	var group sync.WaitGroup
	group.Go(func() { current.Store(&profile{name: fetch()}) })
	group.Wait()
	return "hello, " + current.Load().name
}
