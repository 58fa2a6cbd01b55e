// The error of a gate's Wait ends the function.
package fixed

import (
	"context"
	"fmt"
	"log"
	"time"

	"github.com/startuplint/startuplint/gate/kubegate"
	"k8s.io/apimachinery/pkg/labels"

	"informersync/orchard"
)

func Survey(ctx context.Context, api orchard.Interface) {
	factory := orchard.NewSharedInformerFactory(api, 0)
	trees := factory.Orchard().V1().Trees()
	caches := kubegate.Synced(ctx, "caches", time.Minute, trees.Informer())
	factory.Start(ctx.Done())
	if err := caches.Wait(ctx); err != nil {
		log.Print(err)
		return
	}
	fmt.Println(trees.Lister().List(labels.Everything()))
}
