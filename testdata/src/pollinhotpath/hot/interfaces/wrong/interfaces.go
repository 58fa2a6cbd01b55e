// A loop reaches an unexported getter through an interface.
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

type locator interface{ region() string }

func label(l locator, parcels []string) {
	for _, parcel := range parcels {
		log.Print(parcel, l.region())
	}
}

func Label(indexed func() bool, parcels []string) { label(&atlas{indexed: indexed}, parcels) }
