// A periodic worker reaches an unexported getter through a helper.
package wrong

import (
	"log"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"
)

type atlas struct{ indexed func() bool }

func (a *atlas) region() string {
	if wait.Poll(time.Second, 10*time.Second, func() (bool, error) { return a.indexed(), nil }) != nil { // want `region.*up to 10s.*\(poll-in-getter\)`
		return "unknown"
	}
	return "north"
}

func (a *atlas) announce() { log.Print(a.region()) }

func Run(indexed func() bool, stop <-chan struct{}) {
	a := &atlas{indexed: indexed}
	go wait.Until(a.announce, time.Second, stop)
}
