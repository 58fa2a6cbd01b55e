// The wait has a goroutine of its own.
package fixed

import (
	"log"
	"time"

	"k8s.io/client-go/tools/cache"
)

func follow(object any, delivered func(any) bool) {
	for !delivered(object) {
		time.Sleep(time.Second)
	}
	log.Print(object)
}

func Watch(informer cache.SharedIndexInformer, delivered func(any) bool) {
	informer.AddEventHandler(cache.ResourceEventHandlerFuncs{AddFunc: func(object any) { go follow(object, delivered) }})
}
