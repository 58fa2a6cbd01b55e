// A stored HasSynced is left out of the wait, and a periodic worker lists that resource.
package broken

import (
	"context"
	"fmt"
	"time"

	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/tools/cache"

	"informersync/orchard"
)

type irrigator struct {
	trees                    orchard.TreeLister
	plots                    orchard.PlotLister
	treesSynced, plotsSynced cache.InformerSynced
}

func Run(ctx context.Context, api orchard.Interface) error {
	factory := orchard.NewSharedInformerFactory(api, 0)
	trees, plots := factory.Orchard().V1().Trees(), factory.Orchard().V1().Plots()
	i := &irrigator{
		trees: trees.Lister(), treesSynced: trees.Informer().HasSynced,
		plots: plots.Lister(), plotsSynced: plots.Informer().HasSynced,
	}
	factory.Start(ctx.Done())
	return i.run(ctx)
}

func (i *irrigator) run(ctx context.Context) error {
	if !cache.WaitForCacheSync(ctx.Done(), i.treesSynced) { // want `leaves out the Plot .*water.*\(unsynced-read\)`
		return ctx.Err()
	}
	go wait.Until(i.water, time.Second, ctx.Done())
	<-ctx.Done()
	return nil
}

func (i *irrigator) water() {
	fmt.Println(i.trees.List(labels.Everything()))
	fmt.Println(i.plots.List(labels.Everything()))
}
