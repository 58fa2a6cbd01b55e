// A wait for one item counts in a handler.
package wrong

import (
	"log"
	"time"

	"k8s.io/client-go/tools/cache"
)

func follow(object any, delivered func(any) bool) {
	for !delivered(object) {
		time.Sleep(time.Second) // want `follow.*\(poll-in-handler\)`
	}
	log.Print(object)
}

func Watch(informer cache.SharedIndexInformer, delivered func(any) bool) {
	informer.AddEventHandler(cache.ResourceEventHandlerFuncs{AddFunc: func(object any) { follow(object, delivered) }})
}
