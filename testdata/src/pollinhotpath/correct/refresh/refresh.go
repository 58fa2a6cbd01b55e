// The loop fetches anew what it tests, so each call waits for another value.
package refresh

import (
	"time"
)

type Handle struct{ id string }

type Lazy struct {
	fetch  func() *Handle
	handle *Handle
}

func (l *Lazy) Refresh() *Handle {
	for range 5 {
		l.handle = l.fetch()
		if l.handle != nil {
			break
		}
		time.Sleep(time.Second)
	}
	return l.handle
}
