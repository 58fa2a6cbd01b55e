// The informer starts after the wait, which would hang on it, so the fix adds a wait of its own.
package broken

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
	fmt.Println(i.plots.List()) // want `Plot informer.* before this.*Run.*\(unsynced-read\)`
}
