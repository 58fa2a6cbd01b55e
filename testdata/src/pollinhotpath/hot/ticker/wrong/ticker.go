// A ticker's loop calls an unexported getter.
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

func Run(indexed func() bool) {
	a := &atlas{indexed: indexed}
	go func() {
		for range time.Tick(time.Second) {
			log.Print(a.region())
		}
	}()
}
