// A wait over several lines lists both stored HasSynced functions.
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
	go plots.Run(ctx.Done())
	if !cache.WaitForNamedCacheSync("irrigator", ctx.Done(),
		i.treesSynced,
		i.plotsSynced,
	) {
		return
	}
	fmt.Println(i.plots.List())
}
