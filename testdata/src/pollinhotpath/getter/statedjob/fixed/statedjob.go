// It is called once, before the loop.
package fixed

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
	err := wait.Poll(time.Second, time.Minute, func() (bool, error) { return a.indexed(), nil })
	return a.region, err
}

func (a *Atlas) Label(parcels []string) {
	region, err := a.WaitForRegion()
	for _, parcel := range parcels {
		log.Print(parcel, region, err)
	}
}
