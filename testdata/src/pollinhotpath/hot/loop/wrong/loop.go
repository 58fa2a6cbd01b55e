// An unexported getter is called in a loop.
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

func Label(indexed func() bool, parcels []string) {
	a := &atlas{indexed: indexed}
	for _, parcel := range parcels {
		log.Print(parcel, a.region())
	}
}
