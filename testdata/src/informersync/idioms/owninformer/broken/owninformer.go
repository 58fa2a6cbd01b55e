// A handler reads the lister of another informer.
package broken

import (
	"context"
	"fmt"

	"k8s.io/client-go/tools/cache"

	"informersync/orchard"
)

func Run(ctx context.Context, api orchard.Interface) {
	factory := orchard.NewSharedInformerFactory(api, 0)
	lister := factory.Orchard().V1().Plots().Lister()
	factory.Orchard().V1().Trees().Informer().AddEventHandler(cache.FilteringResourceEventHandler{ // want `handler runs before the Plot .*Run.*\(unsynced-read\)`
		FilterFunc: func(object any) bool { return object.(*orchard.Tree).Variety != "" },
		Handler: cache.ResourceEventHandlerFuncs{AddFunc: func(object any) {
			fmt.Println(lister.Get(object.(*orchard.Tree).Name))
		}},
	})
	factory.Start(ctx.Done())
	<-ctx.Done()
}
