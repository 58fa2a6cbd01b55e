// The handler enqueues its key with a delay.
package fixed

import (
	"fmt"
	"time"

	"k8s.io/client-go/tools/cache"
	"k8s.io/client-go/util/workqueue"
)

func Watch(informer cache.SharedIndexInformer, queue workqueue.TypedRateLimitingInterface[string]) {
	informer.AddEventHandler(cache.ResourceEventHandlerFuncs{UpdateFunc: func(_, object any) {
		queue.AddAfter(fmt.Sprint(object), 2*time.Second)
	}})
}
