// The handler queues its event, and the worker puts it back until the region is known.
package fromhandler

import (
	"log"
	"sync/atomic"

	"k8s.io/client-go/tools/cache"
	"k8s.io/client-go/util/workqueue"
)

func Watch(parcels cache.SharedIndexInformer, locate func() string, queue workqueue.TypedRateLimitingInterface[any]) {
	var region atomic.Pointer[string]
	go func() {
		located := locate()
		region.Store(&located)
	}()
	parcels.AddEventHandler(cache.ResourceEventHandlerFuncs{AddFunc: func(parcel any) { queue.Add(parcel) }})
	for parcel, closed := queue.Get(); !closed; parcel, closed = queue.Get() {
		if known := region.Load(); known != nil {
			log.Print(parcel, *known)
		} else {
			queue.AddRateLimited(parcel)
		}
		queue.Done(parcel)
	}
}
