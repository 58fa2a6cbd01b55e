// The table is loaded before the handler is added.
package fixed

import (
	"log"

	"k8s.io/client-go/tools/cache"

	"goroutineorder/routing"
)

func Watch(informer cache.SharedIndexInformer, stop <-chan struct{}) {
	go informer.Run(stop)
	table := routing.NewTable()
	table.Load()
	informer.AddEventHandler(cache.ResourceEventHandlerFuncs{
		AddFunc: func(any) { log.Print(table.Fallback()) },
	})
}
