// Start-up code calls the getter once.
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

func Run(indexed func() bool, stop <-chan struct{}) {
	a := &atlas{indexed: indexed}
	region := a.region()
	go wait.Until(func() { log.Print(region) }, time.Second, stop)
}
