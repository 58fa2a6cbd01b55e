// A reader tests HasSynced, only logs the answer, and reads anyway.
package broken

import (
	"context"
	"fmt"
	"log"
	"time"

	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/wait"

	"informersync/orchard"
)

func Run(ctx context.Context, api orchard.Interface) {
	factory := orchard.NewSharedInformerFactory(api, 0)
	trees := factory.Orchard().V1().Trees()
	lister := trees.Lister()
	factory.Start(ctx.Done())
	wait.Until(func() { // want `Tree informer.* before this.*Run.*\(unsynced-read\)`
		if !trees.Informer().HasSynced() {
			log.Print("trees have not synced")
		}
		fmt.Println(lister.List(labels.Everything()))
	}, time.Second, ctx.Done())
}
