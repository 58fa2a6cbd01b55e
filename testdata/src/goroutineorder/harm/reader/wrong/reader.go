// While the fetch is slow, the launcher dereferences nil.
package wrong

import (
	"sync"
	"sync/atomic"
)

type profile struct{ name string }

func Greeting(fetch func() string) string {
	var current atomic.Pointer[profile]
	var group sync.WaitGroup
	group.Go(func() { current.Store(&profile{name: fetch()}) })
	return "hello, " + current.Load().name // want `current.*\(early-reader\)`
}
