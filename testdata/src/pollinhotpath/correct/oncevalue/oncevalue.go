// A function made by sync.OnceValue polls on its first call only.
package oncevalue

import (
	"sync"
	"time"
)

type Atlas struct{ region func() string }

func NewAtlas(indexed func() bool) *Atlas {
	return &Atlas{region: sync.OnceValue(func() string {
		for !indexed() {
			time.Sleep(time.Second)
		}
		return "north"
	})}
}

func (a *Atlas) Region() string { return a.region() }
