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

func Label(indexed func() bool, parcels []string) {
	a := &atlas{indexed: indexed}
	region := a.region()
	for _, parcel := range parcels {
		log.Print(parcel, region)
	}
}
