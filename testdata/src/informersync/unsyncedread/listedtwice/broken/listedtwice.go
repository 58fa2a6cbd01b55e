// A component that is given its informers passes one HasSynced twice and the other not at all.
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

type Pruner struct {
	trees                    orchard.TreeLister
	plots                    orchard.PlotLister
	treesSynced, plotsSynced cache.InformerSynced
}

func New(trees orchard.TreeInformer, plots orchard.PlotInformer) *Pruner {
	return &Pruner{
		trees: trees.Lister(), treesSynced: trees.Informer().HasSynced,
		plots: plots.Lister(), plotsSynced: plots.Informer().HasSynced,
	}
}

func (p *Pruner) Run(ctx context.Context) error {
	if !cache.WaitForCacheSync(ctx.Done(), p.treesSynced, p.treesSynced) { // want `leaves out the Plot .*prune.*\(unsynced-read\)`
		return ctx.Err()
	}
	wait.Until(p.prune, time.Second, ctx.Done())
	return nil
}

func (p *Pruner) prune() {
	fmt.Println(p.trees.List(labels.Everything()))
	fmt.Println(p.plots.List(labels.Everything()))
}
