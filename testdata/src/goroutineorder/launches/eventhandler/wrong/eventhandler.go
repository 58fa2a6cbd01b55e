// A running informer can call a handler as soon as it is added.
package wrong

import (
	"log"

	"k8s.io/client-go/tools/cache"

	"goroutineorder/routing"
)

func Watch(informer cache.SharedIndexInformer, stop <-chan struct{}) {
	go informer.Run(stop)
	table := routing.NewTable()
	informer.AddEventHandler(cache.ResourceEventHandlerFuncs{ // want `Table.routes.*Load.*\(early-reader\)`
		AddFunc: func(any) { log.Print(table.Fallback()) },
	})
	table.Load()
}
