// The goroutine calls the getter once, before its loop.
package fixed

import (
	"log"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"
)

type atlas struct{ indexed func() bool }

func (a *atlas) region() string {
	if wait.Poll(time.Second, 10*time.Second, func() (bool, error) { return a.indexed(), nil }) != nil {
		return "unknown"
	}
	return "north"
}

func Run(indexed func() bool) {
	a := &atlas{indexed: indexed}
	go func() {
		region := a.region()
		for range time.Tick(time.Second) {
			log.Print(region)
		}
	}()
}
