// Each informer is waited for after its own start.
package fixed

import (
	"context"
	"fmt"

	"k8s.io/client-go/tools/cache"

	"informersync/orchard"
)

type irrigator struct {
	plots                    cache.Store
	treesSynced, plotsSynced cache.InformerSynced
}

func Run(ctx context.Context, source cache.ListerWatcher) {
	trees := cache.NewSharedInformer(source, &orchard.Tree{}, 0)
	plots := cache.NewSharedInformer(source, &orchard.Plot{}, 0)
	i := &irrigator{plots: plots.GetStore(), treesSynced: trees.HasSynced, plotsSynced: plots.HasSynced}
	go trees.Run(ctx.Done())
	if !cache.WaitForCacheSync(ctx.Done(), i.treesSynced) {
		return
	}
	go plots.Run(ctx.Done())
	if !cache.WaitForCacheSync(ctx.Done(), i.plotsSynced) {
		return
	}
	fmt.Println(i.plots.List())
}
