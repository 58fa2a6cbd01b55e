// A function whose stated job is to wait is called in a loop.
package wrong

import (
	"log"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"
)

type Atlas struct {
	indexed func() bool
	region  string
}

func (a *Atlas) WaitForRegion() (string, error) {
	err := wait.Poll(time.Second, time.Minute, func() (bool, error) { return a.indexed(), nil }) // want `WaitForRegion.*\(poll-in-getter\)`
	return a.region, err
}

func (a *Atlas) Label(parcels []string) {
	for _, parcel := range parcels {
		region, err := a.WaitForRegion()
		log.Print(parcel, region, err)
	}
}
