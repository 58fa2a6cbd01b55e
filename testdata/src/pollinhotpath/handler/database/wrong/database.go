// A handler reaches a poll of a database in another package.
package wrong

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
		log.Print(wiring.Bind(db, name)) // want `up to 5s.*Bind.*\(poll-in-handler\)`
	}})
}
