// A handler sleeps.
package wrong

import (
	"fmt"
	"time"

	"k8s.io/client-go/tools/cache"
	"k8s.io/client-go/util/workqueue"
)

func Watch(informer cache.SharedIndexInformer, queue workqueue.TypedRateLimitingInterface[string]) {
	informer.AddEventHandler(cache.ResourceEventHandlerFuncs{UpdateFunc: func(_, object any) {
		time.Sleep(2 * time.Second) // want `Watch.*sleeps for 2s.*\(poll-in-handler\)`
		queue.Add(fmt.Sprint(object))
	}})
}
