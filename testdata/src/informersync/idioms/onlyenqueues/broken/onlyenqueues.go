// A handler does its work on the spot, and that work reads another informer.
package broken

import (
	"context"
	"fmt"

	"k8s.io/client-go/tools/cache"

	"informersync/orchard"
)

func Run(ctx context.Context, api orchard.Interface) {
	factory := orchard.NewSharedInformerFactory(api, 0)
	plots := factory.Orchard().V1().Plots().Lister()
	inspect := func(name string) {
		fmt.Println(plots.Get(name))
	}
	factory.Orchard().V1().Trees().Informer().AddEventHandler(cache.ResourceEventHandlerFuncs{AddFunc: func(object any) { // want `handler runs before the Plot .*Run.*\(unsynced-read\)`
		inspect(object.(*orchard.Tree).Labels["plot"])
	}})
	factory.Start(ctx.Done())
	factory.WaitForCacheSync(ctx.Done())
	<-ctx.Done()
}
