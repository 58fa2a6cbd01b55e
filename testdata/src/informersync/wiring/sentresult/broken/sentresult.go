// A goroutine sends the result of a wait for the wrong informer.
package broken

import (
	"context"
	"fmt"

	"k8s.io/client-go/tools/cache"

	"informersync/orchard"
)

func Survey(ctx context.Context, api orchard.Interface) {
	factory := orchard.NewSharedInformerFactory(api, 0)
	trees, plots := factory.Orchard().V1().Trees().Informer(), factory.Orchard().V1().Plots().Informer()
	factory.Start(ctx.Done())
	result := make(chan bool, 1)
	go func() { result <- cache.WaitForCacheSync(ctx.Done(), trees.HasSynced) }()
	if <-result {
		fmt.Println(trees.GetStore().List())
		fmt.Println(plots.GetStore().List()) // want `Plot informer.* before this.*Survey.*\(unsynced-read\)`
	}
}
