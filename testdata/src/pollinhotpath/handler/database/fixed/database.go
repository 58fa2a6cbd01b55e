// The handler writes its row and does not wait.
package fixed

import (
	"fmt"
	"log"

	"k8s.io/client-go/tools/cache"

	"pollinhotpath/handler/database/wiring"
)

func Watch(informer cache.SharedIndexInformer, db wiring.Database) {
	informer.AddEventHandler(cache.ResourceEventHandlerFuncs{AddFunc: func(object any) {
		name := fmt.Sprint(object)
		log.Print(db.Insert(name))
	}})
}
