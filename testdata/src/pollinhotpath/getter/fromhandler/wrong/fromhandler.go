// An event handler calls a getter that polls. An error alone would make it drop the event.
package fromhandler

import (
	"log"
	"sync/atomic"
	"time"

	"k8s.io/client-go/tools/cache"
)

type atlas struct{ region atomic.Pointer[string] }

func (a *atlas) currentRegion() string {
	for a.region.Load() == nil {
		time.Sleep(time.Second) // want `currentRegion polls.*let label queue its event for a worker \(poll-in-getter\)`
	}
	return *a.region.Load()
}

func (a *atlas) label(parcel any) { log.Print(parcel, a.currentRegion()) }

func Watch(parcels cache.SharedIndexInformer, locate func() string) {
	a := &atlas{}
	go func() {
		region := locate()
		a.region.Store(&region)
	}()
	parcels.AddEventHandler(cache.ResourceEventHandlerFuncs{AddFunc: a.label})
}
