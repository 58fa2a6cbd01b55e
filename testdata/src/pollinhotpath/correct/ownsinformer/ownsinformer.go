// A handler starts another informer, and waits for it that once.
package ownsinformer

import "k8s.io/client-go/tools/cache"

func Watch(definitions, ships cache.SharedIndexInformer, stop <-chan struct{}) {
	definitions.AddEventHandler(cache.ResourceEventHandlerFuncs{AddFunc: func(any) {
		go ships.Run(stop)
		cache.WaitForCacheSync(stop, ships.HasSynced)
	}})
}
